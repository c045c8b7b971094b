"""Rendering a page."""

from hazwidgets.picture.markup import environment


def render(template: str, **context: object) -> str:
    """One of this package's templates, filled in."""
    return environment("hazwidgets.printing").get_template(template).render(context)
