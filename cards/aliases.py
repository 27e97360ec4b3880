"""YAML's aliases can make a small file a huge value, so it is weighed before it is built."""

import yaml

MAX_VALUES = 300_000
_CHARACTERS_IN_A_VALUE = 50  # a longer text counts as several


def count_values(root: yaml.Node) -> int:
    """With every alias written out. It stops counting past `MAX_VALUES`."""
    count, waiting = 1, [root]
    while waiting and count <= MAX_VALUES:
        node = waiting.pop()
        if isinstance(node, yaml.ScalarNode):
            count += len(node.value) // _CHARACTERS_IN_A_VALUE
        elif isinstance(node, yaml.SequenceNode):
            count += len(node.value)
            waiting += node.value
        else:
            count += len(node.value)
            waiting += (part for pair in node.value for part in pair)
    return count
