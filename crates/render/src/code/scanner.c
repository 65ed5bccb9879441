/* The token of the longest match at `at`, which ends at *stop, or NULL if there is none. */
static const char *longest_match(const char *at, const char *end, const char **stop) {
    const char *token = NULL;
    int state = START;
    while (at < end) {
        state = move(state, next_char(&at, end));
        if (state == ERROR) break;
        if (token_of[state] != NULL) {
            token = token_of[state];
            *stop = at;
        }
    }
    return token;
}

/* Unicode's whitespace. */
static int is_space(long code) {
    return (code >= 9 && code <= 13) || code == ' ' || code == 0x85 || code == 0xA0 ||
           code == 0x1680 || (code >= 0x2000 && code <= 0x200A) || code == 0x2028 ||
           code == 0x2029 || code == 0x202F || code == 0x205F || code == 0x3000;
}

/* One line: the token, a tab and the text. */
static void print_token(const char *token, const char *at, const char *stop) {
    printf("%s\t", token);
    for (; at < stop; at++) {
        if (*at == '\n') fputs("\\n", stdout);
        else if (*at == '\r') fputs("\\r", stdout);
        else if (*at == '\t') fputs("\\t", stdout);
        else if (*at == '\\') fputs("\\\\", stdout);
        else putchar(*at);
    }
    putchar('\n');
}

int main(void) {
    int status = 0;
    const char *end, *stop;
    char *text = read_input(&end);
    for (const char *at = text; at < end; at = stop) {
        const char *token = longest_match(at, end, &stop);
        if (token == NULL) {
            stop = at;
            if (is_space(next_char(&stop, end))) continue;
            token = "<error>";
            status = 1;
        }
        print_token(token, at, stop);
    }
    free(text);
    return status;
}
