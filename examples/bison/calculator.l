%{
#include <stdlib.h>
#include "calculator.tab.h"
%}
%option noyywrap

digit  [0-9]

%%

{digit}+("."{digit}+)? {
  yylval = atof(yytext);
  return NUMBER;
}
[-+*/()]    return yytext[0];
[ \t\r\n]+  ;
