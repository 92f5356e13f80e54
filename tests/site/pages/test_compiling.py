from jinja2 import DictLoader, ModuleLoader

from recallboard.bundled import bundled
from recallboard.site.pages import templating
from recallboard.site.pages.compiling import bare_environment, compile_templates
from support import day


def test_compiled_templates_give_the_same_pages(site, tmp_path, monkeypatch):
    files = {
        "MEMORY.md": "## Piers\n- Always be careful. #pier\n",
        day(2): "- Lesson: when it jams, grease the ramp.\n",
    }
    expected = site(files).pages()
    compile_templates(bundled("theme_overrides"), tmp_path / "compiled")
    environment = templating.environment()
    monkeypatch.setattr(environment, "loader", ModuleLoader(tmp_path / "compiled"))
    assert site().pages() == expected


def test_indentation_goes_but_words_stay_apart():
    template = "<p>\n    {% if true %}one{% endif %}\n    two\n    <b>three</b>"
    assert bare_environment(DictLoader({"a": template})).get_template("a").render() == "<p>\none two\n<b>three</b>"
