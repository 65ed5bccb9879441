/* Assignments and loops, with every
   action as it should be. */
%code requires {
#include "ast.h"
}
%union {
  struct node *node;
  char *text;
  int number;
}
%token WHILE
%token <text> NAME
%token <number> NUMBER
%type <node> statement sum operand

%%

statement
  : NAME '=' sum ';'
    { $$ = create_assign($1, $3); }
  | WHILE '(' sum ')' statement
    { $$ = create_while($3, $5); }
  ;

sum
  : sum '+' operand
    { $$ = create_add($1, $3); }
  | operand
  ;

operand
  : NAME
    { $$ = create_name($1); }
  | NUMBER
    { $$ = create_number($1); }
  | '(' sum ')'
    { $$ = $2; }
  ;
