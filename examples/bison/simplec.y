/* SimpleC, the language of Paul Gazzillo's
   COP 3402 at the University of Central
   Florida. Each action builds one node. */
%code requires {
#include "ast.h"
}
%code {
int yylex(void);
void yyerror(const char *message);
struct node *root;
}

%union {
  struct node *node;
  char *text;
  char character;
  int number;
}

%token INT CHAR POINTER ARRAY FUNCTION
%token IF ELSE WHILE RETURN MAIN
%token ARROW LE_OP GE_OP EQ_OP NE_OP
%token AND_OP OR_OP
%token <text> IDENTIFIER STRING_LITERAL
%token <number> INT_CONSTANT HEX_CONSTANT
%token <character> CHAR_CONSTANT

%type <node> declaration_list declaration
%type <node> function_list function
%type <node> main_function
%type <node> parameter_list_opt parameter_list
%type <node> type type_list_opt type_list
%type <node> statement_list statement
%type <node> assignment_statement if_statement
%type <node> while_statement compound_statement
%type <node> expression unary_expression
%type <node> postfix_expression
%type <node> primary_expression
%type <node> argument_list_opt argument_list
%type <number> binary_operator unary_operator

/* The dangling else: Bison shifts, so an
   else belongs to the nearest if. */
%expect 1

%%

program
  : declaration_list function_list
    main_function
    { root = create_prog($1, $2, $3); }
  ;

declaration_list
  : %empty
    { $$ = NULL; }
  | declaration declaration_list
    { $$ = create_decllist($1, $2); }
  ;

declaration
  : type IDENTIFIER ';'
    { $$ = create_decl($1, $2); }
  ;

function_list
  : %empty
    { $$ = NULL; }
  | function function_list
    { $$ = create_funclist($1, $2); }
  ;

function
  : IDENTIFIER '(' parameter_list_opt ')'
    ':' type '{' declaration_list
    statement_list RETURN expression ';' '}'
    { $$ = create_func($1, $3, $6,
                       $8, $9, $11); }
  ;

main_function
  : MAIN '{' declaration_list statement_list
    RETURN expression ';' '}'
    { $$ = create_main($3, $4, $6); }
  ;

parameter_list_opt
  : %empty
    { $$ = NULL; }
  | parameter_list
    { $$ = $1; }
  ;

parameter_list
  : IDENTIFIER
    { $$ = create_paramlist($1, NULL); }
  | IDENTIFIER ',' parameter_list
    { $$ = create_paramlist($1, $3); }
  ;

type
  : INT
    { $$ = create_primitivetype(
             E_typename_int); }
  | CHAR
    { $$ = create_primitivetype(
             E_typename_char); }
  | POINTER '<' type '>'
    { $$ = create_pointertype($3); }
  | ARRAY '<' INT_CONSTANT ',' type '>'
    { $$ = create_arraytype($3, $5); }
  | FUNCTION '(' type_list_opt ')' ARROW type
    { $$ = create_functiontype($3, $6); }
  ;

type_list_opt
  : %empty
    { $$ = NULL; }
  | type_list
    { $$ = $1; }
  ;

type_list
  : type
    { $$ = create_typelist($1, NULL); }
  | type ',' type_list
    { $$ = create_typelist($1, $3); }
  ;

statement_list
  : %empty
    { $$ = NULL; }
  | statement statement_list
    { $$ = create_stmtlist($1, $2); }
  ;

statement
  : assignment_statement
    { $$ = $1; }
  | if_statement
    { $$ = $1; }
  | while_statement
    { $$ = $1; }
  | compound_statement
    { $$ = $1; }
  ;

assignment_statement
  : expression '=' expression ';'
    { $$ = create_assignstmt($1, $3); }
  ;

if_statement
  : IF '(' expression ')' statement
    { $$ = create_ifstmt($3, $5); }
  | IF '(' expression ')' statement
    ELSE statement
    { $$ = create_ifelsestmt($3, $5, $7); }
  ;

while_statement
  : WHILE '(' expression ')' statement
    { $$ = create_whilestmt($3, $5); }
  ;

compound_statement
  : '{' declaration_list statement_list '}'
    { $$ = create_compoundstmt($2, $3); }
  ;

/* All 13 binary operators are one level. */
expression
  : unary_expression
    { $$ = $1; }
  | expression binary_operator
    unary_expression
    { $$ = create_binaryexpr($1, $2, $3); }
  ;

unary_expression
  : postfix_expression
    { $$ = $1; }
  | unary_operator unary_expression
    { $$ = create_unaryexpr($1, $2); }
  | '(' type ')' unary_expression
    { $$ = create_castexpr($2, $4); }
  ;

postfix_expression
  : primary_expression
    { $$ = $1; }
  | postfix_expression '[' expression ']'
    { $$ = create_arrayexpr($1, $3); }
  ;

primary_expression
  : IDENTIFIER
    { $$ = create_identexpr($1); }
  | IDENTIFIER '(' argument_list_opt ')'
    { $$ = create_callexpr($1, $3); }
  | INT_CONSTANT
    { $$ = create_intexpr($1); }
  | HEX_CONSTANT
    { $$ = create_intexpr($1); }
  | CHAR_CONSTANT
    { $$ = create_charexpr($1); }
  | STRING_LITERAL
    { $$ = create_strexpr($1); }
  | '(' expression ')'
    { $$ = $2; }
  ;

argument_list_opt
  : %empty
    { $$ = NULL; }
  | argument_list
    { $$ = $1; }
  ;

argument_list
  : expression
    { $$ = create_exprlist($1, NULL); }
  | expression ',' argument_list
    { $$ = create_exprlist($1, $3); }
  ;

binary_operator
  : '*'     { $$ = E_op_times; }
  | '/'     { $$ = E_op_divide; }
  | '%'     { $$ = E_op_mod; }
  | '+'     { $$ = E_op_plus; }
  | '-'     { $$ = E_op_minus; }
  | '<'     { $$ = E_op_lt; }
  | '>'     { $$ = E_op_gt; }
  | LE_OP   { $$ = E_op_le; }
  | GE_OP   { $$ = E_op_ge; }
  | EQ_OP   { $$ = E_op_eq; }
  | NE_OP   { $$ = E_op_ne; }
  | AND_OP  { $$ = E_op_and; }
  | OR_OP   { $$ = E_op_or; }
  ;

unary_operator
  : '&'     { $$ = E_op_ref; }
  | '*'     { $$ = E_op_deref; }
  | '-'     { $$ = E_op_minus; }
  | '!'     { $$ = E_op_not; }
  ;
