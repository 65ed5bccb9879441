%{
#include <stdlib.h>
#include <string.h>
#include "parser.tab.h"
%}
%option noyywrap

%%

[a-z]+ {
  yylval.text = strdup(yytext);
  return NAME;
}
"while"  return WHILE;
"<"      return LESS;
[0-9]+ {
  yylval.number = atoi(yytext);
  return NUMBER;
}
[=+;()]     return yytext[0];
[ \t\r\n]+  ;
