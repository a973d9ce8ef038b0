"""HTML and SVG as a tree, so that a bot's name or output can only ever be text."""

from xml.etree.ElementTree import Element

from faceup_lab.terminal import as_text


def tag(name: str, /, *children: Element | str, **attributes: object) -> Element:
    """It holds either text or elements. `class_` and `aria_label` give `class` and `aria-label`."""
    named = {key.strip("_").replace("_", "-"): str(value) for key, value in attributes.items()}
    element = Element(name, {key: as_text(value) for key, value in named.items()})
    for child in children:
        if isinstance(child, str):
            element.text = "\n".join(map(as_text, child.expandtabs().split("\n")))
        else:
            element.append(child)
    return element
