<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
<id>{{ identifier("weeks") }}</id>
<title>{{ site.title }}: weekly digests</title>
<updated>{{ view.memory.as_of }}T00:00:00Z</updated>
<author><name>{{ site.title }}</name></author>
<link href="{{ href(at.OVERVIEW) }}"/>
<link rel="self" href="{{ href(at.FEED) }}"/>
{% for sections in weeks %}
{% set digest = sections.digest %}
<entry>
<id>{{ identifier(digest.week) }}</id>
<title>Week {{ digest.week }}: {{ digest.start | short_day }} to {{ digest.end | long_day }}</title>
<updated>{{ digest.end }}T00:00:00Z</updated>
<link href="{{ href(digest.url) }}"/>
<summary>{{ sections.summary }}, {{ digest.new_patterns | length | of("new pattern") }}, {{ digest.returned_patterns | length }} back, {{ digest.promoted | length }} promoted.</summary>
<content type="html">{% filter forceescape %}
{% for section in sections.opening + sections.details[:1] %}
<h2>{{ section.heading }}</h2><ul>{% for item in section.lines[:6] %}<li>{{ item.text | inline(700) }}
{%- for path, number in item.places[:1] %} <code>{{ path }}</code>{% endfor %}{{ " (%s)" % item.note if item.note }}{{ (" · reviewed" if item.reviewer else " · guessed") if item.is_judged }}</li>{% endfor %}</ul>
{% else %}<p>Nothing from this week is still broken, and no lesson or changed rule was found.</p>
{% endfor %}
{% endfilter %}</content>
</entry>
{% endfor %}
</feed>
