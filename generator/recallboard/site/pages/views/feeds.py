"""The site for machines: an Atom feed of the weekly digests, and a sitemap."""

import re
from functools import partial
from uuid import NAMESPACE_URL, uuid5

from recallboard.formats.digest_sections import DigestSections
from recallboard.site.pages import addresses
from recallboard.site.pages.plan import Plan, encode

_FEED_WEEKS = 20
_SITEMAP_URLS = 50_000
"""The protocol's limit. Documents are planned last, so they are what gives way."""
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def add_to(plan: Plan) -> None:
    plan.files[addresses.FEED] = partial(_feed, plan)


def sitemap(plan: Plan) -> bytes:
    return _xml(plan, "sitemap.xml", {"pages": list(plan.pages)[:_SITEMAP_URLS]})


def _feed(plan: Plan) -> bytes:
    site = plan.view.settings.site
    digests = list(plan.view.digests(None).values())[::-1][:_FEED_WEEKS]
    weeks = [DigestSections(digest, plan.view.report) for digest in digests]

    def identifier(name: str) -> str:
        return uuid5(NAMESPACE_URL, f"recallboard:{site.url or site.title}:{name}").urn

    return _xml(plan, addresses.FEED, {"site": site, "weeks": weeks, "identifier": identifier})


def _xml(plan: Plan, name: str, values: dict[str, object]) -> bytes:
    """Links are relative unless the settings give the site's address."""
    address = plan.view.settings.site.url
    href = partial(addresses.relative, f"{address.rstrip('/')}/" if address else "")
    return encode(_NOT_XML.sub("", plan.render(f"pages/{name}", name, {**values, "href": href})))
