def is_space(char):
    """Unicode's whitespace. Python would add four control characters."""
    return char.isspace() and not "\x1c" <= char <= "\x1f"


ESCAPES = str.maketrans({"\n": "\\n", "\r": "\\r", "\t": "\\t", "\\": "\\\\"})


def main():
    use_utf8()
    text = sys.stdin.read()
    start = status = 0
    while start < len(text):
        match = longest_match(text, start)
        if match is None and is_space(text[start]):
            start += 1
            continue
        if match is None:
            match, status = ("<error>", start + 1), 1
        token, stop = match
        print(token, text[start:stop].translate(ESCAPES), sep="\t")
        start = stop
    return status


if __name__ == "__main__":
    sys.exit(main())
