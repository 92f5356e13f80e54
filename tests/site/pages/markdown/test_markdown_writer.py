import re
from html import unescape

import pytest

from recallboard.site.pages.markdown import fragment_anchor, render, render_excerpt, render_inline, render_page


def shown(html):
    return unescape(re.sub(r"<[^>]*>", "", html))


@pytest.mark.parametrize(
    ("markdown", "html"),
    [
        ("Steps:\n- outer\n  - inner", "<li>outer<ul><li>inner</li>"),
        ("#release went well", "<p>#release went well</p>"),
        ("3. three\n4. four", '<ol start="3"><li>three</li>'),
        ("~~gone~~ *so* **very**", "<del>gone</del> <em>so</em> <strong>very</strong>"),
        ("one  \ntwo", "one<br>\ntwo"),
        ("| a | b |\n|:-:|--:|\n| 1 |", '<td class="rb-center">1</td><td class="rb-right"></td>'),
        ("| a |\n|---|", "<th>a</th></tr>"),
        ("| a |\n|---|\n| 1 |\n\n| b |\n|---|\n| 2 |", "<th>b</th></tr>\n</thead><tbody><tr><td>2</td>"),
        ("| a |\n|---|\n| 1 |", '<div class="rb-scroll" tabindex="0"'),
        ("- [x] packed", '<li class="rb-task"><input type="checkbox" disabled="" checked="" aria-label="Done"> packed'),
        ("> [!WARNING]\n> Hot", '<div class="rb-alert rb-alert-warning"><p class="rb-alert-title">Warning</p>\n<p>Hot'),
        ("Tide[^A]\n\n[^a]: Twice a day", '<sup><a href="#fn-a">A</a></sup>'),
        ("Tide[^A]\n\n[^a]: Twice a day", '<div class="rb-footnote" id="fn-a">'),
        ("```py\nif x: pass\n```", '<pre tabindex="0"><code><span class="k">if</span> x:'),
        ("```klingon\na < b\n```", "<code>a &lt; b</code>"),
        ("    indented", "<code>indented</code>"),
        ("[map][1]\n\n[1]: https://ferry.example/map", '<a href="https://ferry.example/map"'),
        ("[](https://ferry.example/)", ">https://ferry.example/</a>"),
    ],
)
def test_renders_as_on_github(markdown, html):
    assert html in render_page(markdown)


@pytest.mark.parametrize(
    ("markdown", "html"),
    [
        ("**注意：**不要重启", "<strong>注意：</strong>不要重启"),
        ("这是**「重点」**内容", "这是<strong>「重点」</strong>内容"),
        ("**Note:**先备份", "<strong>Note:</strong>先备份"),
        ("运行**`make`**即可", "运行<strong><code>make</code></strong>即可"),
        ("好，**重点**。再**看**", "好，<strong>重点</strong>。再<strong>看</strong>"),
        ("~~已取消。~~改期", "<del>已取消。</del>改期"),
        ("`**注意：**不要`", "<code>**注意：**不要</code>"),
    ],
)
def test_emphasis_closes_beside_cjk(markdown, html):
    assert html in render_page(markdown)


@pytest.mark.parametrize(
    ("text", "address"),
    [
        ("见 https://ferry.example/a_b，然后重启", "https://ferry.example/a_b"),
        ("（https://ferry.example/x）", "https://ferry.example/x"),
        ("打开https://ferry.example即可", "https://ferry.example"),
        ("(see https://ferry.example/Pier_(north)).", "https://ferry.example/Pier_(north)"),
        ("https://ferry.example/?a=1&b=2!", "https://ferry.example/?a=1&amp;b=2"),
        ("www.ferry.example, then", "http://www.ferry.example"),
        ("Ask desk@ferry.example.", "mailto:desk@ferry.example"),
    ],
)
def test_a_bare_address_ends_where_a_reader_would_end_it(text, address):
    html = render_page(text)
    assert re.findall(r'href="([^"]*)"', html) == [address]
    assert shown(html).strip() == text


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "Use <name> with {{ 6 * 7 }} and {% raw %}",
        "<img src=x onerror=alert(1)>",
        "<!-- a remark -->",
        '<div data-slot="0"></div>',
    ],
)
def test_html_and_templates_stay_text(text):
    assert shown(render_page(text)).strip() == text


@pytest.mark.parametrize(
    "text",
    [
        "[go](javascript:alert(1))",
        "[go](JaVa&#x53;cript:alert(1))",
        "[go](<java\tscript:alert(1)>)",
        "[go](data:text/html,x)",
        "<file:///etc/hosts>",
        "[go](other.md)",
        "[go](#nowhere)",
        "https://ferry.example/?key=••••••••",
        "git@ferry.example:shop.git",
    ],
)
def test_what_cannot_be_followed_is_no_link(text):
    assert "href" not in render_page(text)


@pytest.mark.parametrize("target", ["https://elsewhere.example/p.png", "//elsewhere.example/p.png"])
def test_a_remote_image_becomes_a_link(target):
    html = render_page(f"![the *pier*]({target})")
    assert "<img" not in html
    assert 'href="https://elsewhere.example/p.png"' in html
    assert ">the pier</a>" in html


def test_a_linked_badge_is_one_link():
    assert render_page("[![build](https://a.example/b.svg)](https://a.example/)").count("<a ") == 1


def test_the_second_guard_drops_a_remote_source_from_the_resolver():
    assert "src=" not in render_page("![p](p.png)", lambda link: "https://elsewhere.example/p.png")


def test_heading_ids_are_prefixed_and_distinct():
    html = render_page("# Search\n## Search\n## Search 1\n## 部署 `v2`!\n\n[up](#search-1)")
    assert re.findall(r'id="([^"]*)"', html) == ["h-search", "h-search-1", "h-search-1-1", "h-部署-v2"]
    assert 'href="#h-search-1"' in html


@pytest.mark.parametrize(
    ("fragment", "anchor"), [("L4-L9", "L4"), ("#Night Ferry", "h-night-ferry"), ("%E9%83%A8", "h-部")]
)
def test_fragments(fragment, anchor):
    assert fragment_anchor(fragment) == anchor


def test_an_excerpt_has_no_ids_headings_or_local_links():
    html = render_excerpt("## Pier\n[a](b.md) ![c](d.png) [e](#pier)[^1]\n\n[^1]: note")
    assert not re.search(r" id=|<h\d|href|<img", html)
    assert '<p class="rb-heading">Pier</p>' in html


def test_inline_has_no_blocks_or_links():
    html = render_inline("- **Fix:** run `a<b` at [the pier](https://ferry.example)")
    assert set(re.findall(r"<(\w+)", html)) == {"strong", "code"}
    assert shown(html).split() == ["Fix:", "run", "a<b", "at", "the", "pier"]


@pytest.mark.parametrize("table", ["| a |\n|---|", "| a |\n|---|\n| 1 |"])
def test_the_writer_closes_a_table_without_the_second_guard(monkeypatch, table):
    monkeypatch.setattr(render, "sanitised", str)
    html = render_page(table)
    assert [html.count(tag) for tag in ("<thead>", "</thead>", "<tbody>", "</tbody>")] == [1] * 4


@pytest.mark.parametrize(
    ("markdown", "style", "title"),
    [
        ("> [!CAUTION]\n> Hot", "caution", "Caution"),
        ("> [!tip] Mind the *gap*\n> Hot", "tip", "Mind the <em>gap</em>"),
        ("> [!faq]- Why?\n> Hot", "warning", "Why?"),
        (">[!recipe]+\n>\n> Hot", "note", "Recipe"),
        ("- Oven\n  > [!bug] `<i>`\n  > Hot", "caution", "<code>&lt;i&gt;</code>"),
        ("> [!note]\n> > [!danger] 烫\n> > Hot", "caution", "烫"),
        ("> [!WARNING]\n> > Quoted\n>\n> Hot", "warning", "Warning"),
    ],
)
def test_alerts_and_callouts(markdown, style, title):
    html = render_page(markdown)
    assert f'rb-alert-{style}"><p class="rb-alert-title">{title}</p>' in html
    assert "<p>Hot</p>" in html
    assert "[!" not in html + render_inline(markdown)


@pytest.mark.parametrize("markdown", ["```\n> [!TIP]\n```", "`> [!TIP]`", "> Write\n> [!TIP]", "[!TIP] alone"])
def test_a_marker_that_opens_no_quote_is_text(markdown):
    assert "[!TIP]" in render_page(markdown)
