class Rejected(Exception):
    """Its arguments are a place in the text and a message."""


def tokens_of(text):
    """Each token's kind, text and place. The last has the kind END."""
    start = 1 if text.startswith("\ufeff") else 0
    end = start
    while start < len(text):
        match = longest_match(text, start)
        if match is None:
            raise Rejected(start, f"no token starts with {quoted(text[start])}")
        kind, stop = match
        if kind != SKIPPED:
            yield kind, text[start:stop], start
            end = stop
        start = stop
    yield END, "", end


class Tokens:
    """The input, with one token of lookahead."""

    def __init__(self, text):
        self.rest = tokens_of(text)
        self.kind, self.text, self.place = next(self.rest)

    def expect(self, kind):
        """Reads a token of this kind, and returns its text."""
        if self.kind != kind:
            raise self.error([kind])
        text = self.text
        if kind is not END:
            self.kind, self.text, self.place = next(self.rest)
        return text

    def error(self, kinds):
        expected = " or ".join(map(described, kinds)) or "nothing that exists"
        found = described(END if self.kind is END else self.text)
        return Rejected(self.place, f"expected {expected}, but found {found}")


def described(kind):
    return "the end of the input" if kind is END else quoted(kind)


def quoted(text):
    return json.dumps(text, ensure_ascii=False)


def written(tree):
    """A tree on one line. A node with no name, which stands for EBNF, leaves only its children."""
    parts, pending = [], [tree]
    while pending:
        node = pending.pop()
        if node is None:
            parts.append(")")
        elif isinstance(node, str):
            parts.append(" " + quoted(node))
        else:
            name, children = node
            if name is not None:
                parts.append(" (" + name)
                pending.append(None)
            pending.extend(reversed(children))
    return "".join(parts)[1:]


def main():
    use_utf8()
    text = " ".join(sys.argv[1:]) if len(sys.argv) > 1 else sys.stdin.read()
    # Each level of a tree is a call, and before 3.11 Python crashes on too many.
    sys.setrecursionlimit(1_000_000 if sys.version_info >= (3, 11) else 10_000)
    try:
        print(written(parse(text)))
    except Rejected as error:
        place, message = error.args
        line, column = text.count("\n", 0, place) + 1, place - text.rfind("\n", 0, place)
        print(f"{line}:{column}: {message}", file=sys.stderr)
        return 1
    except RecursionError:
        print("the input nests too deeply for Python", file=sys.stderr)
        return 3
    return 0


if __name__ == "__main__":
    sys.exit(main())
