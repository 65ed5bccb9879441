/* These actions build no tree. Each computes
   its value from those of its parts. */
%{
#include <stdio.h>
int yylex(void);
void yyerror(const char *message);
double result;
%}
%define api.value.type {double}

%token NUMBER
%left '+' '-'
%left '*' '/'
%precedence NEGATION

%%

input
  : exp          { result = $1; }
  ;

exp
  : exp '+' exp  { $$ = $1 + $3; }
  | exp '-' exp  { $$ = $1 - $3; }
  | exp '*' exp  { $$ = $1 * $3; }
  | exp '/' exp  { $$ = $1 / $3; }
  | '-' exp %prec NEGATION
                 { $$ = -$2; }
  | '(' exp ')'  { $$ = $2; }
  | NUMBER
  ;

%%

void yyerror(const char *message) {
  fprintf(stderr, "%s\n", message);
}

int main(void) {
  if (yyparse() != 0) return 1;
  printf("%g\n", result);
  return 0;
}
