def recognize(text):
    """What the whole text is accepted as, or None if it is rejected."""
    state = START
    for char in text:
        state = move(state, char)
        if state == ERROR:
            return None
    return TOKEN_OF[state]


def main():
    use_utf8()
    status = 0
    lines = (line.removesuffix("\n").removesuffix("\r") for line in sys.stdin)
    for text in sys.argv[1:] or lines:
        token = recognize(text)
        if token is None:
            print("rejected")
            status = 1
        else:
            print("accepted as " + token if token else "accepted")
    return status


if __name__ == "__main__":
    sys.exit(main())
