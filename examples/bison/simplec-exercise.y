/* SimpleC, the language of Paul Gazzillo's
   COP 3402 at the University of Central
   Florida. The actions are yours to write.

   Set $$ to create_KIND(fields), and in the
   first rule set root. An empty list is NULL.

   prog(decllist, funclist, main)
   decl(type, ident)
   func(ident, paramlist, type,
        decllist, stmtlist, returnexpr)
   main(decllist, stmtlist, returnexpr)
   decllist(decl, tail), and likewise funclist,
     stmtlist, exprlist, typelist, paramlist
   primitivetype(E_typename_int), or _char
   pointertype(type)  arraytype(size, type)
   functiontype(typelist, returntype)
   assignstmt(left, right)
   ifstmt(cond, body)  whilestmt(cond, body)
   ifelsestmt(cond, ifbranch, elsebranch)
   compoundstmt(decllist, stmtlist)
   identexpr(name)  intexpr(value)
   charexpr(value)  strexpr(text)
   callexpr(ident, exprlist)
   arrayexpr(expr, index)  castexpr(type, expr)
   unaryexpr(op, expr)
   binaryexpr(left, op, right)

   An op is E_op_ and one of: times divide mod
   plus minus lt gt le ge eq ne and or ref
   deref not. */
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
    { }
  ;

declaration_list
  : %empty
    { }
  | declaration declaration_list
    { }
  ;

declaration
  : type IDENTIFIER ';'
    { }
  ;

function_list
  : %empty
    { }
  | function function_list
    { }
  ;

function
  : IDENTIFIER '(' parameter_list_opt ')'
    ':' type '{' declaration_list
    statement_list RETURN expression ';' '}'
    { }
  ;

main_function
  : MAIN '{' declaration_list statement_list
    RETURN expression ';' '}'
    { }
  ;

parameter_list_opt
  : %empty
    { }
  | parameter_list
    { }
  ;

parameter_list
  : IDENTIFIER
    { }
  | IDENTIFIER ',' parameter_list
    { }
  ;

type
  : INT
    { }
  | CHAR
    { }
  | POINTER '<' type '>'
    { }
  | ARRAY '<' INT_CONSTANT ',' type '>'
    { }
  | FUNCTION '(' type_list_opt ')' ARROW type
    { }
  ;

type_list_opt
  : %empty
    { }
  | type_list
    { }
  ;

type_list
  : type
    { }
  | type ',' type_list
    { }
  ;

statement_list
  : %empty
    { }
  | statement statement_list
    { }
  ;

statement
  : assignment_statement
    { }
  | if_statement
    { }
  | while_statement
    { }
  | compound_statement
    { }
  ;

assignment_statement
  : expression '=' expression ';'
    { }
  ;

if_statement
  : IF '(' expression ')' statement
    { }
  | IF '(' expression ')' statement
    ELSE statement
    { }
  ;

while_statement
  : WHILE '(' expression ')' statement
    { }
  ;

compound_statement
  : '{' declaration_list statement_list '}'
    { }
  ;

/* All 13 binary operators are one level. */
expression
  : unary_expression
    { }
  | expression binary_operator
    unary_expression
    { }
  ;

unary_expression
  : postfix_expression
    { }
  | unary_operator unary_expression
    { }
  | '(' type ')' unary_expression
    { }
  ;

postfix_expression
  : primary_expression
    { }
  | postfix_expression '[' expression ']'
    { }
  ;

primary_expression
  : IDENTIFIER
    { }
  | IDENTIFIER '(' argument_list_opt ')'
    { }
  | INT_CONSTANT
    { }
  | HEX_CONSTANT
    { }
  | CHAR_CONSTANT
    { }
  | STRING_LITERAL
    { }
  | '(' expression ')'
    { }
  ;

argument_list_opt
  : %empty
    { }
  | argument_list
    { }
  ;

argument_list
  : expression
    { }
  | expression ',' argument_list
    { }
  ;

binary_operator
  : '*'     { }
  | '/'     { }
  | '%'     { }
  | '+'     { }
  | '-'     { }
  | '<'     { }
  | '>'     { }
  | LE_OP   { }
  | GE_OP   { }
  | EQ_OP   { }
  | NE_OP   { }
  | AND_OP  { }
  | OR_OP   { }
  ;

unary_operator
  : '&'     { }
  | '*'     { }
  | '-'     { }
  | '!'     { }
  ;
