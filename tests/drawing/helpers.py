from xml.etree import ElementTree


def found(drawing, tag):
    return ElementTree.fromstring(drawing.svg).findall(f".//{{*}}{tag}")
