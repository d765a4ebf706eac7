"""Rewriting what drawing programs export into the plainer SVG that picosvg reads.

Illustrator uses style sheets, entities, `<switch>` and lengths in pixels; Inkscape keeps hidden
layers; FontForge may leave out the namespace. What has no outline, such as live text, is refused
with a `ValueError`, because leaving it out would give a wrong glyph.
"""

from __future__ import annotations

from functools import cache
from typing import Any

import cssselect2
import tinycss2
from lxml import etree
from picosvg.svg_meta import parse_view_box

Element = Any

MOST_ELEMENTS = 5000
"""After each `<use>` has been replaced by what it shows."""

_NAMESPACES = {None: "http://www.w3.org/2000/svg", "xlink": "http://www.w3.org/1999/xlink"}
_SVG = f"{{{_NAMESPACES[None]}}}"
_HREF = f"{{{_NAMESPACES['xlink']}}}href"
_PIXELS_PER_UNIT = {"px": 1, "pt": 4 / 3, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4}
_ACROSS, _DOWN = ("x", "width", "cx", "rx", "x1", "x2"), ("y", "height", "cy", "ry", "y1", "y2")
_NOT_DRAWN = ("style", "script", "foreignObject", "metadata", "title", "desc", "filter", "marker")
_REFUSED = {
    "text": "it has live text; convert the text to outlines",
    "flowRoot": "it has live text; convert the text to outlines",
    "image": "it holds a bitmap; save it as PNG",
    "mask": "it uses a mask; flatten it, or save it as PNG",
}


def plain_document(data: bytes) -> Element:
    """The root of an SVG file, with styles as attributes and lengths as plain numbers."""
    parser = etree.XMLParser(
        remove_comments=True, remove_pis=True, resolve_entities="internal", no_network=True
    )
    root = _in_svg_namespace(etree.fromstring(data, parser))
    _apply_styles(root)
    _drop_what_is_not_drawn(root)
    for element in root.iter(*(_SVG + name for name in _REFUSED)):
        raise ValueError(_REFUSED[etree.QName(element).localname])
    for element in root.iter(_SVG + "switch", _SVG + "a", _SVG + "symbol"):
        _make_group(element)
    for element in root.iterfind(f".//{_SVG}use[@href]"):
        element.set(_HREF, element.attrib.pop("href"))
    _remove_units(root)
    _pass_opacity_to_shapes(root)
    if _expanded_size(root) > MOST_ELEMENTS:
        raise ValueError(f"it has more than {MOST_ELEMENTS:,} elements")
    return root


def _in_svg_namespace(parsed: Element) -> Element:
    if parsed.tag not in ("svg", _SVG + "svg"):
        raise ValueError("it is some other kind of XML")
    root = etree.Element(_SVG + "svg", parsed.attrib, _NAMESPACES)
    root.extend(parsed)
    for element in root.iter("{}*"):
        element.tag = _SVG + element.tag
    return root


def _apply_styles(root: Element) -> None:
    """Style sheets override attributes, and an element's own style overrides both."""
    matcher = cssselect2.Matcher()
    for sheet in root.iter(_SVG + "style"):
        for rule in tinycss2.parse_stylesheet(sheet.text or ""):
            if rule.type == "qualified-rule":
                for selector in _selectors(rule.prelude):
                    matcher.add_selector(selector, tinycss2.parse_blocks_contents(rule.content))
    for wrapper in list(cssselect2.ElementWrapper.from_xml_root(root).iter_subtree()):
        element = wrapper.etree_element
        declarations = [each for *_, block in matcher.match(wrapper) for each in block]
        declarations += tinycss2.parse_blocks_contents(element.attrib.pop("style", ""))
        for each in declarations:
            if each.type == "declaration" and each.name[0].isalpha():
                element.set(each.lower_name, tinycss2.serialize(each.value).strip())


def _selectors(prelude: Any) -> Any:
    try:
        return cssselect2.compile_selector_list(prelude)
    except cssselect2.SelectorError:
        # As CSS prescribes, a rule that cannot be understood applies to nothing.
        return []


def _drop_what_is_not_drawn(root: Element) -> None:
    for element in list(root.iterdescendants("*")):
        name = etree.QName(element)
        hidden = element.get("display") == "none" or element.get("visibility") == "hidden"
        if hidden or name.namespace != _NAMESPACES[None] or name.localname in _NOT_DRAWN:
            element.getparent().remove(element)


def _make_group(element: Element) -> None:
    if element.tag == _SVG + "symbol":
        if "viewBox" in element.attrib:
            raise ValueError("it uses a symbol with its own canvas; expand the symbol")
        # A symbol shows only where it is used.
        element.addprevious(definitions := etree.Element(_SVG + "defs"))
        definitions.append(element)
    element.tag = _SVG + "g"


def _remove_units(root: Element) -> None:
    view_box = root.get("viewBox")
    if view_box:
        root.set("viewBox", " ".join(view_box.replace(",", " ").split()))
        _, _, width, height = parse_view_box(root.get("viewBox"))
    else:
        width, height = (_length(root.get(name, "0"), 0) for name in ("width", "height"))
    wholes = dict.fromkeys(_ACROSS, width) | dict.fromkeys(_DOWN, height)
    wholes |= dict.fromkeys(("r", "stroke-width", "stroke-dashoffset"), (width + height) / 2)
    wholes |= dict.fromkeys(("opacity", "fill-opacity", "stroke-opacity"), 1)
    for name in ("width", "height"):
        root.attrib.pop(name, None)
    if not view_box and width and height:
        root.set("viewBox", f"0 0 {width} {height}")
    for element in root.iter("*"):
        for name in wholes.keys() & element.keys():
            element.set(name, str(_length(element.get(name), wholes[name])))


def _length(text: str, whole: float) -> float:
    token = tinycss2.parse_one_component_value(text)
    if token.type == "percentage":
        return token.value * whole / 100
    if token.type == "dimension" and token.lower_unit in _PIXELS_PER_UNIT:
        return token.value * _PIXELS_PER_UNIT[token.lower_unit]
    return float(text)


def _pass_opacity_to_shapes(root: Element) -> None:
    """picosvg leaves a group's opacity on the group, where a list of shapes does not show it."""
    for group in root.iter(_SVG + "g"):
        if opacity := group.attrib.pop("opacity", None):
            for child in group:
                child.set("opacity", str(float(opacity) * float(child.get("opacity", 1))))


def _expanded_size(root: Element) -> int:
    """picosvg would copy for ever where a `<use>` shows itself."""
    targets = {f"#{element.get('id')}": element for element in root.iterfind(".//*[@id]")}
    entered = set()

    @cache
    def size(element: Element) -> int:
        if element in entered:
            raise ValueError("a <use> element refers to itself")
        entered.add(element)
        shown = targets.get(element.get(_HREF))
        return 1 + sum(map(size, element)) + (0 if shown is None else size(shown))

    return size(root)
