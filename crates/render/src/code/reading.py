def char_class(char):
    low, high = 0, len(CLASS_RANGES)
    while low < high:
        middle = (low + high) // 2
        first, last, number = CLASS_RANGES[middle]
        if ord(char) < first:
            high = middle
        elif ord(char) > last:
            low = middle + 1
        else:
            return number
    return ERROR


def move(state, char):
    number = char_class(char)
    return ERROR if number == ERROR else NEXT_STATE[state][number]


def use_utf8():
    """A byte that is not UTF-8 becomes a character of no class."""
    for stream in (sys.stdin, sys.stdout):
        stream.reconfigure(encoding="utf-8", errors="surrogateescape", newline="\n")
