<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
<id>{{ identifier("weeks") }}</id>
<title>{{ site.title }}: weekly digests</title>
<updated>{{ view.memory.as_of }}T00:00:00Z</updated>
<author><name>{{ site.title }}</name></author>
<link href="{{ href(at.OVERVIEW) }}"/>
<link rel="self" href="{{ href(at.FEED) }}"/>
{% for digest in digests %}
<entry>
<id>{{ identifier(digest.week) }}</id>
<title>Week {{ digest.week }}: {{ digest.start | short_day }} to {{ digest.end | long_day }}</title>
<updated>{{ digest.end }}T00:00:00Z</updated>
<link href="{{ href(digest.url) }}"/>
<summary>{{ digest.entries | of("entry", "entries") }}, {{ digest.new_patterns | length | of("new pattern") }}, {{ digest.returned_patterns | length }} back, {{ digest.promoted | length }} promoted.</summary>
<content type="html">{% filter forceescape %}
{% for heading, passages in (("Learned", digest.learned), ("Decided", digest.decided)) if passages %}
<h2>{{ heading }}</h2><ul>{% for passage in passages[:5] %}<li>{{ passage.text | inline(300) }}</li>{% endfor %}</ul>
{% endfor %}
{% if digest.checklist %}<h2>To review</h2><ul>{% for task in digest.checklist %}<li>{{ task | prose }}</li>{% endfor %}</ul>{% endif %}
{% endfilter %}</content>
</entry>
{% endfor %}
</feed>
