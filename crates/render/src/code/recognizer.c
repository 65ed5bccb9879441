/* What the whole text is accepted as, or NULL if it is rejected. */
static const char *recognize(const char *at, const char *end) {
    int state = START;
    while (at < end) {
        state = move(state, next_char(&at, end));
        if (state == ERROR) return NULL;
    }
    return token_of[state];
}

/* Prints the verdict, and returns 1 if it is a rejection. */
static int report(const char *at, const char *end) {
    const char *token = recognize(at, end);
    if (token == NULL) puts("rejected");
    else printf("accepted%s%s\n", *token ? " as " : "", token);
    return token == NULL;
}

int main(int argc, char **argv) {
    int status = 0;
    for (int i = 1; i < argc; i++) status |= report(argv[i], argv[i] + strlen(argv[i]));
    if (argc == 1) {
        const char *end;
        char *text = read_input(&end);
        for (const char *line = text; line < end;) {
            const char *newline = memchr(line, '\n', (size_t)(end - line));
            const char *stop = newline ? newline : end;
            status |= report(line, stop > line && stop[-1] == '\r' ? stop - 1 : stop);
            line = newline ? newline + 1 : end;
        }
        free(text);
    }
    return status;
}
