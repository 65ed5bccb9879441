/* The tokens of SimpleC, the language of Paul
   Gazzillo's COP 3402 at the University of
   Central Florida. */
%{
#include <stdlib.h>
#include <string.h>
#include "simplec.tab.h"
%}
%option noyywrap
%x COMMENT

letter  [A-Za-z_]
digit   [0-9]
hex     [0-9A-Fa-f]

%%

"int"       return INT;
"char"      return CHAR;
"pointer"   return POINTER;
"array"     return ARRAY;
"function"  return FUNCTION;
"if"        return IF;
"else"      return ELSE;
"while"     return WHILE;
"return"    return RETURN;
"main"      return MAIN;

{letter}({letter}|{digit})* {
  yylval.text = strdup(yytext);
  return IDENTIFIER;
}
{digit}+ {
  yylval.number = atoi(yytext);
  return INT_CONSTANT;
}
0[xX]{hex} {
  yylval.number = strtol(yytext, NULL, 16);
  return HEX_CONSTANT;
}
'[^']' {
  yylval.character = yytext[1];
  return CHAR_CONSTANT;
}
\"([^"\\]|\\.)*\" {
  yylval.text = strdup(yytext);
  return STRING_LITERAL;
}

"->"  return ARROW;
"<="  return LE_OP;
">="  return GE_OP;
"=="  return EQ_OP;
"!="  return NE_OP;
"&&"  return AND_OP;
"||"  return OR_OP;
[-+*/%&!<>=,:;(){}\[\]]  return yytext[0];

"/*"               BEGIN(COMMENT);
<COMMENT>"*/"      BEGIN(INITIAL);
<COMMENT>[^*]+|"*" ;

[ \t\v\f\r\n]+  ;
