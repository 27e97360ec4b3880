"""The values in a YAML file, read within limits."""

import re
from typing import Any

import yaml
from django.utils.translation import gettext as _

from cards.aliases import MAX_VALUES, count_values

MAX_FILE_BYTES = 2_000_000
_WORDS = {"true": True, "false": False, "null": None, "~": None, "": None}
_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,15}")
_DECIMAL = re.compile(r"-?[0-9]{1,20}\.[0-9]{1,20}(?P<exponent>e[-+][0-9]{1,2})?")


class AgentFileError(Exception):
    pass


def read_document(content: bytes) -> Any:
    if len(content) > MAX_FILE_BYTES:
        raise AgentFileError(_("The file is larger than 2 MB."))
    try:
        root = yaml.compose(content, yaml.BaseLoader)
        if root and count_values(root) > MAX_VALUES:
            raise AgentFileError(_("The file holds too many values."))
        return root and _value(root)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        why = _("This is not valid YAML, at line %(line)d: %(problem)s.")
        raise AgentFileError(why % {"line": line, "problem": error.problem}) from None
    except (yaml.YAMLError, RecursionError, ValueError) as error:
        raise AgentFileError(_("This is not valid YAML: %s") % error) from None


def _value(node: yaml.Node) -> Any:
    """Guesses less than YAML does, so that 0912, no, 19:30 and 1e3 stay as they were typed."""
    if isinstance(node, yaml.ScalarNode):
        return node.value if node.style else _bare(node.value)
    if isinstance(node, yaml.SequenceNode):
        return [_value(item) for item in node.value]
    mapping = {}
    for key, item in node.value:
        line = {"line": key.start_mark.line + 1}
        if not isinstance(key, yaml.ScalarNode):
            why = _("Line %(line)d: put quotes around a value that starts with {{.")
            raise AgentFileError(why % line)
        if key.value in mapping:
            why = _("Line %(line)d: %(name)s is given twice.")
            raise AgentFileError(why % (line | {"name": key.value}))
        mapping[key.value] = _value(item)
    return mapping


def _bare(text: str) -> Any:
    if text in _WORDS:
        return _WORDS[text]
    if _INTEGER.fullmatch(text):
        return int(text)
    decimal = _DECIMAL.fullmatch(text)
    return float(text) if decimal and (decimal["exponent"] or str(float(text)) == text) else text
