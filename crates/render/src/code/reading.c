/* The character at *at, which then moves past it. A byte that is not UTF-8 gives -1. */
static long next_char(const char **at, const char *end) {
    static const long least[] = {0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)(*at)++;
    int more = (bytes[0] >= 0xC0) + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    long code = bytes[0] & (0x3F >> more);
    if (bytes[0] < 0x80) return bytes[0];
    if (more == 0 || bytes[0] > 0xF4 || end - *at < more) return -1;
    for (int i = 1; i <= more; i++) {
        if ((bytes[i] & 0xC0) != 0x80) return -1;
        code = code << 6 | (bytes[i] & 0x3F);
    }
    if (code < least[more] || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF)) return -1;
    *at += more;
    return code;
}

static int char_class(long code) {
    size_t low = 0, high = sizeof class_ranges / sizeof class_ranges[0];
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (code < class_ranges[middle].first) high = middle;
        else if (code > class_ranges[middle].last) low = middle + 1;
        else return class_ranges[middle].number;
    }
    return ERROR;
}

static int move(int state, long code) {
    int number = char_class(code);
    return number == ERROR ? ERROR : next_state[state][number];
}

/* All of standard input, from the result up to *end. */
static char *read_input(const char **end) {
    size_t length = 0, room = 0;
    char *text = NULL;
    while (length == room) {
        room = 2 * room + 4096;
        text = realloc(text, room);
        if (text == NULL) exit(2);
        length += fread(text + length, 1, room - length, stdin);
    }
    *end = text + length;
    return text;
}
