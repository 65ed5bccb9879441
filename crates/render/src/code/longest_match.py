def longest_match(text, start):
    """The token of the longest match at `start` and where it ends, or None if there is none."""
    longest = None
    state = START
    for place in range(start, len(text)):
        state = move(state, text[place])
        if state == ERROR:
            break
        if TOKEN_OF[state] is not None:
            longest = TOKEN_OF[state], place + 1
    return longest
