"""Template tags for showing what people wrote."""

from functools import lru_cache

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

from corpus.models import Text, Variety
from corpus.orthographies.starting_points import for_the_reader
from corpus.script.writing import direction_of, script_of

register = template.Library()


@register.filter
def writing(text: Text) -> SafeString:
    """The `lang` and `dir` attributes of a text, from its own letters."""
    script = script_of(text.body, text.variety.script)
    return format_html(
        'lang="{}" dir="{}"', text.variety.language_tag(script), direction_of(script)
    )


register.filter(direction_of)


@register.filter
def tag_in(variety: Variety, script: str) -> str:
    return variety.language_tag(script or variety.script)


@register.filter
def direction(words: str) -> str:
    return direction_of(script_of(words))


@register.filter
def markdown(guidelines: str) -> SafeString:
    return _rendered(for_the_reader(guidelines))


@lru_cache(maxsize=256)
def _rendered(source: str) -> SafeString:
    # No HTML and no images: an image would tell its host who is reading.
    parser = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")
    tokens = parser.parse(source)
    for index, token in enumerate(tokens):
        if token.nesting == 1:
            words = next((later.content for later in tokens[index:] if later.content), "")
            token.attrSet("dir", direction(words))
    return mark_safe(parser.renderer.render(tokens, parser.options, {}))
