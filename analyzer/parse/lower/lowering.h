// What the files of the lowering share.
#pragma once

#include "analyzer/cuda/calls.h"
#include "analyzer/ir/ir.h"
#include "analyzer/parse/unit.h"

typedef enum {
    ORIGIN_DEFINITION,
    ORIGIN_DEFAULT_CONSTRUCTOR,
    ORIGIN_DESTRUCTOR,
    ORIGIN_INITIALIZER,
    ORIGIN_FINALIZER
} OriginKind;

// What an IrFunction is lowered from.
typedef struct {
    OriginKind kind;
    CXCursor cursor;
    CXType type;
} Origin;

typedef struct {
    const void *variable; // NULL for `this`.
    IrField *field;
    bool by_reference;
} Capture;

// The function being lowered.
typedef struct {
    IrFunction *function;
    IrVariable *self, *result;
    CXType self_type, result_type;
    GHashTable *locals;
    const GArray *captures; // Of Capture, in a lambda.
    unsigned depth;         // Of the expression being lowered.
    GHashTable *printed;    // The text of some statements; read when first needed.
    bool has_labels;
    bool in_launch;
    IrLaunchChild launch_position;
} Body;

// The tables are keyed by cursor_key, or by type_key for types.
typedef struct {
    IrProgram *program;
    ParsedUnit *unit;
    GHashTable *types, *pointer_types, *fields, *globals, *functions, *patterns;
    GHashTable *constructors, *destructors, *captures;
    GHashTable *purities;    // Whether an IrFunction changes only its own locals.
    GHashTable *host_locals; // An IrVariable of each name.
    GHashTable *file_names;
    GHashTable *whole_blocks; // By source: those that lost nothing, which each instantiation would ask again.
    GArray *skipped;          // Of CXSourceRange: what the preprocessor dropped from the user's files.
    bool has_errors;
    Body body;
} Lowering;

// An expression's node, which gives either its value or its address.
typedef struct {
    IrNode *node;
    bool is_address;
} Lowered;

typedef struct {
    const CXCursor *at;
    unsigned count;
} Cursors;

// cursors.c
Cursors children_of(Lowering *lowering, CXCursor cursor);
Cursors operands_of(Lowering *lowering, CXCursor cursor); // The children that are expressions.
Cursors fields_of(Lowering *lowering, CXType type);
Cursors bases_of(Lowering *lowering, CXType type);
Cursors methods_of(Lowering *lowering, CXType type);
CXCursor without_wrappers(Lowering *lowering, CXCursor cursor); // Parentheses and implicit conversions.
const void *cursor_key(CXCursor declaration);
const char *spelling_of(CXCursor cursor); // Interned, as is the next.
const char *qualified_name_of(CXCursor cursor);
char *text_of(CXString string);
char *printed_declaration(CXCursor declaration); // Without its body.
SourceRange range_of(Lowering *lowering, CXCursor cursor);
SourceRange range_between(Lowering *lowering, CXSourceLocation start, CXSourceLocation end);
SourceRange whole_range_of(Lowering *lowering, CXCursor cursor); // For a declaration, not only its name.
SourceRange range_over(SourceRange first, SourceRange last);
char *source_text(IrProgram *program, SourceRange range);
bool comes_from_macro(CXCursor cursor);
bool has_attribute(CXCursor declaration, enum CXCursorKind kind);
CXCursor annotation_named(CXCursor declaration, const char *name); // Null if it has none.
bool has_annotation(CXCursor declaration, const char *name);

bool is_declared(CXCursor cursor, enum CXCursorKind attribute);
bool is_function(CXCursor cursor);
// types.c
const void *type_key(CXType type);
CXType plain_type_of(CXCursor cursor); // Canonical, with any reference removed.
bool same_class(CXType a, CXType b);
bool is_reference(CXType type);

// words.c
typedef struct {
    const char *text; // Interned.
    SourceRange range;
} Word;

GArray *skipped_ranges_of(const ParsedUnit *unit);
GArray *words_in(Lowering *lowering, CXSourceRange range); // Of Word, without comments and directives.
GArray *live_words_between(Lowering *lowering, CXSourceLocation start, CXSourceLocation end);
char *directive_at(Lowering *lowering, CXSourceLocation location); // An `#else` comes with its `#if`.

// omissions.c
void note_omissions(Lowering *lowering);
void note_uninstantiated(Lowering *lowering, CXCursor kernel);

// Clang puts `int` in place of a type that didn't parse, so its size means nothing.
bool names_invalid_type(Lowering *lowering, CXCursor expression);
const IrType *lower_type(Lowering *lowering, CXType type);
const IrType *type_of(Lowering *lowering, CXCursor cursor);
const IrType *pointer_to(Lowering *lowering, const IrType *type);
// The IR's numbers have 64 bits, so wider ones are left unknown.
static inline bool is_too_wide(const IrType *type) {
    return type->kind == TYPE_INTEGER && type->size > IR_LONG.size;
}
IrField *lower_field(Lowering *lowering, CXCursor cursor);
CXType class_of_member(CXCursor member);
bool find_base_offset(Lowering *lowering, CXType derived, CXType base, int64_t *offset);

// build.c
#define NODE(lowering, kind, type, ...)                                                                      \
    ir_node_new((lowering)->program, kind, type, (IrNode *[]){__VA_ARGS__},                                  \
                sizeof((IrNode *[]){__VA_ARGS__}) / sizeof(IrNode *))
IrNode *build_leaf(Lowering *lowering, IrKind kind, const IrType *type);
IrNode *build_list(Lowering *lowering, IrKind kind, const IrType *type, const GPtrArray *children);
IrNode *build_nothing(Lowering *lowering);
IrNode *build_integer(Lowering *lowering, const IrType *type, int64_t number);
IrNode *build_variable(Lowering *lowering, IrVariable *variable);
IrNode *build_function(Lowering *lowering, IrFunction *function);
IrNode *build_declare(Lowering *lowering, IrVariable *variable, IrNode *cleanup);
IrNode *build_load(Lowering *lowering, IrNode *address, const IrType *type);
IrNode *build_store(Lowering *lowering, IrNode *address, IrNode *value);
IrNode *build_copy(Lowering *lowering, IrNode *to, IrNode *from, const IrType *type);
IrNode *build_zero(Lowering *lowering, IrNode *address, const IrType *type);
IrNode *build_convert(Lowering *lowering, IrNode *value, const IrType *type);
IrNode *build_binary(Lowering *lowering, IrOperator op, IrNode *left, IrNode *right);
IrNode *build_choice(Lowering *lowering, const IrType *type, IrNode *condition, IrNode *yes, IrNode *no);
IrNode *build_index(Lowering *lowering, IrNode *address, IrNode *index, const IrType *element);
IrNode *build_offset(Lowering *lowering, IrNode *address, int64_t offset, const IrType *type);
IrNode *build_field(Lowering *lowering, IrNode *address, IrField *field);
IrNode *build_update(Lowering *lowering, IrOperator op, IrNode *address, const IrType *type, IrNode *operand);
IrNode *build_call(Lowering *lowering, IrFunction *callee, IrNode *const *arguments, uint32_t count);
// A function of the library's that libclang doesn't show, or that only stands for a model. One for each
// `key`.
IrFunction *unwritten_library_function(Lowering *lowering, const char *name, const void *key);
IrNode *build_loop(Lowering *lowering, IrNode *condition, IrNode *body, IrNode *step);
IrNode *build_builtin(Lowering *lowering, IrBuiltin builtin, int64_t axis);
IrNode *build_builtin_vector(Lowering *lowering, IrBuiltin builtin, IrNode *address);
IrVariable *new_local(Lowering *lowering, const char *name, const IrType *type);
IrNode *with_temporary(Lowering *lowering, IrVariable *temporary, IrNode *fill); // Gives its address.
// `value`, in a form that may be evaluated again. What must run once, before that, is added to `steps`.
IrNode *repeatable(Lowering *lowering, IrNode *value, GPtrArray *steps);
IrNode *after_steps(Lowering *lowering, GPtrArray *steps, IrNode *node);
IrNode *with_loss(IrNode *node, IrLoss loss);
IrNode *build_loss(Lowering *lowering, IrLoss loss, SourceRange range);
IrNode *located(Lowering *lowering, IrNode *node, CXCursor cursor);

// functions.c
IrFunction *function_of(Lowering *lowering, CXCursor cursor);
IrFunction *synthetic_function(Lowering *lowering, const char *name, Origin origin);
const char *link_name_of(Lowering *lowering, CXCursor declaration);
void lower_function(IrProgram *program, IrFunction *function);

// overrides.c
IrFunction *find_override(IrProgram *program, const IrType *type, IrFunction *method);
void list_overrides(IrProgram *program, const IrType *type, GArray *overrides);

// variables.c
IrNode *lower_global_finalizer(Lowering *lowering, CXCursor declaration);
IrVariable *global_of(Lowering *lowering, CXCursor declaration);
Lowered lower_variable_use(Lowering *lowering, CXCursor use, CXCursor declaration);
IrNode *lower_declaration(Lowering *lowering, CXCursor declaration);
IrNode *lower_global_initializer(Lowering *lowering, CXCursor declaration);
IrNode *lower_this(Lowering *lowering);
bool is_builtin_vector(Lowering *lowering, CXCursor declaration, IrBuiltin *builtin);
IrVariable *declare_local(Lowering *lowering, CXCursor declaration, CXType type);
void note_address_taken(Lowering *lowering, CXCursor expression);

// constants.c
IrNode *lower_constant(Lowering *lowering, CXCursor cursor);           // NULL unless clang can evaluate it.
IrNode *lower_whole_constant(Lowering *lowering, CXCursor expression); // NULL too if it does anything else.
IrNode *lower_condition(Lowering *lowering, CXCursor expression);
const IrNode *known_outcome(const IrNode *condition); // An IR_INTEGER, or NULL.
// Whether an expression whose value is unused may still access memory, synchronise or call what does.
bool may_matter(Lowering *lowering, CXCursor expression);
IrNode *after_effects_of(Lowering *lowering, Cursors unused, IrNode *node);

// printed.c
enum { CLAUSES_KNOWN = 1 << 0, CLAUSE_INITIAL = 1 << 1, CLAUSE_LAST = 1 << 2 };
unsigned clauses_of(Lowering *lowering, CXCursor statement);    // 0 if it can't be told.
char *written_assembly(Lowering *lowering, CXCursor statement); // NULL likewise.
// Marks the init-statement of a `switch` or a range's `for`, which libclang doesn't show.
IrNode *after_hidden_clause(Lowering *lowering, CXCursor statement, CXCursor first_child, IrNode *node);

// statements.c, branches.c, loops.c, assembly.c
IrNode *lower_statement(Lowering *lowering, CXCursor statement);
IrNode *lower_block(Lowering *lowering, IrKind kind, Cursors statements);
IrNode *as_statement(Lowering *lowering, IrNode *node, SourceRange range);
Lowered lower_statement_expression(Lowering *lowering, CXCursor expression);
void append_label(Lowering *lowering, CXCursor statement, Cursors children, GPtrArray *list);
IrNode *lower_if(Lowering *lowering, CXCursor statement, Cursors children);
IrNode *lower_switch(Lowering *lowering, CXCursor statement, Cursors children);
void mark_nested_jumps(IrNode *body);
IrNode *lower_loop(Lowering *lowering, CXCursor statement);
IrNode *lower_assembly(Lowering *lowering, CXCursor statement);
static inline bool is_label(CXCursor cursor) {
    return cursor.kind == CXCursor_CaseStmt || cursor.kind == CXCursor_DefaultStmt ||
           cursor.kind == CXCursor_LabelStmt;
}
// Clang converts every condition to bool, unless it didn't parse.
static inline bool is_test(CXCursor cursor) {
    return clang_isExpression(cursor.kind) &&
           (plain_type_of(cursor).kind == CXType_Bool || plain_type_of(cursor).kind == CXType_Dependent);
}

// expressions.c, operators.c
Lowered lower_expression(Lowering *lowering, CXCursor expression);
IrNode *lower_value(Lowering *lowering, CXCursor expression); // An aggregate's is its address.
IrNode *lower_address(Lowering *lowering, CXCursor expression);
IrNode *value_of(Lowering *lowering, Lowered lowered, const IrType *type);
Lowered lower_opaque(Lowering *lowering, CXCursor expression);
IrNode *lower_trap(Lowering *lowering, CXCursor expression, Cursors operands);
Lowered lower_unary_operator(Lowering *lowering, CXCursor expression);
Lowered lower_binary_operator(Lowering *lowering, CXCursor expression);
IrNode *lower_arithmetic(Lowering *lowering, IrOperator op, IrNode *left, IrNode *right);
Lowered lower_assignment(Lowering *lowering, IrNode *address, IrNode *value, const IrType *type);
void note_reassigned(Lowering *lowering, const IrNode *address);

// calls.c, library.c, library_classes.c, launches.c
typedef struct {
    CXCursor cursor, callee; // `callee` is null for a call through a pointer.
    IrFunction *function;
    bool has_object;
    CXCursor object; // Null for an implicit `this`.
    Cursors arguments;
    IrNode *into; // Where an aggregate result goes.
} Call;

Lowered lower_call(Lowering *lowering, CXCursor expression, IrNode *into);
IrNode *lower_argument(Lowering *lowering, const Call *call, unsigned position, GPtrArray *cleanups);
IrNode *lower_call_object(Lowering *lowering, const Call *call);
IrNode *with_cleanups(Lowering *lowering, IrNode *node, const GPtrArray *cleanups);
Lowered lower_library_call(Lowering *lowering, const Call *call);    // No node if it stays a call.
Lowered lower_class_operation(Lowering *lowering, const Call *call); // The same.
IrNode *build_dim3(Lowering *lowering, IrNode *const extents[3]);    // Gives its address.
IrNode *lower_launch(Lowering *lowering, const Call *call);          // NULL if it is no launch.

// callables.c, functors.c, maps.c
Lowered lower_callable_use(Lowering *lowering, const Call *call); // No node if it stays a call.
CXCursor call_operator_of(Lowering *lowering, CXType type); // Null unless the user's class has just one.
// Adds to `steps` a loss for each callable that is given to the library, which calls it out of sight.
void note_lost_callables(Lowering *lowering, const Call *call, GPtrArray *steps);
// Adds to `steps` a launch of each functor that Thrust runs on the device. `arguments` are the call's.
void launch_functors(Lowering *lowering, const Call *call, IrNode **arguments, GPtrArray *steps);
IrNode *lower_literal_string(Lowering *lowering, const Call *call); // Or NULL.
Lowered lower_map_call(Lowering *lowering, const Call *call);       // No node if it stays a call.

IrNode *lower_listed_callable(Lowering *lowering, CXCursor item, IrNode *address, CXType type); // Or NULL.

// torch.c, accessors.c. Each gives no node if it stays a call.
Lowered lower_torch_call(Lowering *lowering, const Call *call);
Lowered lower_accessor_method(Lowering *lowering, const Call *call);
Lowered lower_new_accessor(Lowering *lowering, const Call *call, IrNode *tensor);

// overloads.c
IrNode *lower_overloaded_name(Lowering *lowering, CXCursor expression, CXType pointer);

// allocators.c
// A call of the user's own operator; NULL if it has none, or the choice is unclear.
IrNode *call_operator_new(Lowering *lowering, CXCursor expression, IrNode *count, Cursors placement);
IrNode *call_operator_delete(Lowering *lowering, CXCursor expression, CXType type, IrNode *address,
                             bool is_array);

// optionals.c
Lowered lower_optional_call(Lowering *lowering, const Call *call);

// library_values.c
bool is_class(CXType type, const char *name);
Lowered lower_value_holder(Lowering *lowering, const Call *call); // No node if it stays a call.
IrNode *lower_bindings(Lowering *lowering, CXCursor declaration, IrVariable *whole);
// libclang has no kind for `auto [a, b] = ...`, nor for the names in it.
static inline bool is_variable(CXCursor cursor) {
    return cursor.kind == CXCursor_VarDecl || cursor.kind == CXCursor_ParmDecl ||
           cursor.kind == CXCursor_UnexposedDecl;
}

// objects.c, lambdas.c, lifetimes.c
IrNode *lower_into(Lowering *lowering, CXCursor expression, IrNode *address, CXType type);
IrNode *lower_initializer(Lowering *lowering, CXCursor expression, IrNode *address, CXType type);
IrNode *lower_new(Lowering *lowering, CXCursor expression);
IrNode *lower_delete(Lowering *lowering, CXCursor expression);
IrNode *lower_member_initializers(Lowering *lowering, CXCursor constructor);
IrNode *lower_member_destructors(Lowering *lowering, CXType type);
IrNode *lower_default_construction(Lowering *lowering, IrNode *address, CXType type);
IrNode *lower_destruction(Lowering *lowering, IrNode *address,
                          CXType type); // NULL if there is nothing to do.
IrNode *lower_memberwise_copy(Lowering *lowering, IrNode *to, IrNode *from, CXType type);
IrNode *lower_lambda(Lowering *lowering, CXCursor lambda, IrNode *address);
IrNode *lower_lambda_pointer(Lowering *lowering, const Call *call); // NULL unless it converts one.
IrLoss loss_of_unseen_lifetime(Lowering *lowering,
                               CXType type); // For an object that is made or ended out of sight.
bool needs_destruction(Lowering *lowering, CXType type);
bool has_own_allocator(Lowering *lowering, CXType type);

// undeclared.c
void note_undeclared_names(Lowering *lowering);
