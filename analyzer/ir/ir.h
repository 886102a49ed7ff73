// The IR: typed trees in which every value is a scalar and every memory access is explicit. An array, a
// struct or a reference is handled by its address. Functions are lowered when first asked for.
#pragma once

#include "analyzer/ir/arena.h"
#include "analyzer/ir/source.h"

#include <glib.h>

typedef struct IrType IrType;
typedef struct IrNode IrNode;
typedef struct IrFunction IrFunction;
typedef struct IrProgram IrProgram;
typedef struct CallModel CallModel;
typedef struct PtxInstruction PtxInstruction;

typedef enum {
    TYPE_VOID,
    TYPE_BOOL,
    TYPE_INTEGER,
    TYPE_REAL,
    TYPE_POINTER,
    TYPE_ARRAY,
    TYPE_RECORD
} IrTypeKind;

// Library classes that are modelled. Those up to LIBRARY_GROUP are scalars in the IR.
typedef enum {
    LIBRARY_NONE,
    LIBRARY_SMALL_REAL, // __half and its kin
    LIBRARY_ITERATOR,
    LIBRARY_DEVICE_POINTER,
    LIBRARY_TENSOR,      // A handle.
    LIBRARY_TORCH_VALUE, // A stream, which is a pointer; options, a type or a device, which are numbers.
    LIBRARY_GROUP,
    LIBRARY_ARRAY,
    LIBRARY_LIST, // std::initializer_list; this and the next two hold a pointer, then a count
    LIBRARY_VECTOR,
    LIBRARY_DEVICE_VECTOR,
    LIBRARY_SMART_POINTER,
} IrLibraryClass;

typedef struct {
    const char *name;
    const IrType *owner;
    int64_t offset; // Negative if it has none.
    const IrType *type;
    bool is_private;
    bool reassigned; // Some lowered function other than a constructor may change it.
} IrField;

// One scalar inside an aggregate.
typedef struct {
    int64_t offset;
    const IrType *type;
} IrLeaf;

struct IrType {
    IrTypeKind kind;
    IrLibraryClass library;
    const char *name;
    int64_t size;       // 0 if unknown.
    int64_t alignment;  // Of a record; 0 if unknown.
    int64_t case_count; // Of an enum whose constants count up from 0; otherwise 0.
    bool is_signed, is_enum, is_const, is_volatile;
    bool copies_flat;      // A class of the user's that is copied, and moved, byte by byte.
    const IrType *element; // Of a pointer, an array or a container.
    const IrLeaf *leaves;  // NULL for unions, library classes and large aggregates.
    uint32_t leaf_count;
    const void *origin; // The front end's handle, for a record.
};

extern const IrType IR_VOID, IR_BOOL, IR_INT, IR_UNSIGNED, IR_LONG, IR_SIZE, IR_ADDRESS;

typedef enum {
    STORAGE_LOCAL,
    STORAGE_HOST,
    STORAGE_DEVICE,
    STORAGE_CONSTANT,
    STORAGE_MANAGED,
    STORAGE_SHARED,
    STORAGE_DYNAMIC_SHARED,
} IrStorage;

typedef struct {
    const char *name;           // NULL for a temporary.
    const char *link_name;      // The same in every file; NULL if each file has its own.
    const char *qualified_name; // NULL for a local.
    const IrType *type;
    const IrType *object; // For a struct passed by value, which `type` points to.
    SourceRange range;
    IrStorage storage;
    uint32_t slot;           // A local's place in its function's frame.
    IrFunction *initializer; // For the other storages; NULL if there is none.
    IrFunction *finalizer;   // Destroys it when the program ends; NULL if there is no need.
    bool is_in_function;     // A static local.
    bool is_reference;
    bool is_exposed;  // A local whose address is used for more than loading and storing it.
    bool is_defined;  // In this file.
    bool is_internal; // No other file can name it.
    bool is_inline;   // Defined inside its class, and so in every file that uses it.
} IrVariable;

typedef enum {
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_REMAINDER,
    OP_SHIFT_LEFT,
    OP_SHIFT_RIGHT,
    OP_AND,
    OP_OR,
    OP_XOR,
    OP_MINIMUM,
    OP_MAXIMUM,
    OP_COMMON_DIVISOR,
    OP_POWER,
    OP_LESS,
    OP_LESS_EQUAL,
    OP_GREATER,
    OP_GREATER_EQUAL,
    OP_EQUAL,
    OP_NOT_EQUAL,
    // These take one operand.
    OP_CONVERT,
    OP_CEILING,
    OP_FLOOR,
    OP_ABSOLUTE,
    OP_SQUARE_ROOT,
    OP_LOG2,
    OP_COUNT_ONES,
    OP_FIRST_ONE,
    OP_LEADING_ZEROS,
} IrOperator;

typedef enum { BUILTIN_THREAD_INDEX, BUILTIN_BLOCK_INDEX, BUILTIN_BLOCK_SIZE, BUILTIN_GRID_SIZE } IrBuiltin;

// Each kind lists its children, then the member of IrNode that it uses.
typedef enum {
    IR_INTEGER,  // number
    IR_REAL,     // real
    IR_STRING,   // string; gives the address
    IR_VARIABLE, // variable; gives the address
    IR_FUNCTION, // function; gives the address
    IR_BUILTIN,  // number is 3 * IrBuiltin + axis
    IR_FIELD,    // address; field
    IR_INDEX,    // address, index; number is the element's size
    IR_LOAD,     // address
    IR_STORE,    // address, value
    IR_UPDATE,   // address, operand; op in operand_type; gives the new value, or the old one if `postfix`
    IR_COPY,     // to, from; operand_type
    IR_ZERO,     // address; operand_type
    IR_UNARY,    // operand; op
    IR_BINARY,   // left, right; op in operand_type
    IR_SEQUENCE, // any; gives the last
    IR_CALL,     // arguments, `this` first and an aggregate result's address last; function
    IR_INDIRECT, // function's address, then as IR_CALL
    IR_LAUNCH,   // see IrLaunchChild; if `packed`, the one argument is an array of addresses
    IR_NEW,      // count; operand_type
    IR_DELETE,   // address
    IR_ASSEMBLY, // inputs, then the addresses of outputs; assembly
    IR_OPAQUE,   // operands, which escape; gives an unknown value
    IR_DECLARE,  // optionally the destructor's call, run when the block ends; variable
    IR_RELEASE,  // variable, which is returned in place and so not destroyed
    IR_BLOCK,    // statements
    IR_IF,       // condition, then, else; also `?:`, `&&` and `||`
    IR_LOOP,     // condition, body, step; loop
    IR_SWITCH,   // value, a block with IR_CASE among its statements
    IR_CASE,     // the value, or none for `default`
    IR_LABEL,    // label
    IR_GOTO,     // label
    IR_BREAK,
    IR_CONTINUE,
    IR_RETURN, // optionally the value
    IR_TRAP,   // `throw`, a failed assert, or a call that doesn't return
} IrKind;

typedef enum {
    LAUNCH_KERNEL,
    LAUNCH_GRID,
    LAUNCH_BLOCK,
    LAUNCH_SHARED,
    LAUNCH_STREAM,
    LAUNCH_ARGUMENTS
} IrLaunchChild;

// What a tree holds. A jump counts only if it leaves the tree.
typedef enum {
    TRAIT_BREAKS = 1 << 0,
    TRAIT_CONTINUES = 1 << 1,
    TRAIT_RETURNS = 1 << 2, // Or `goto`.
    TRAIT_TRAPS = 1 << 3,
    TRAIT_WRITES = 1 << 4,  // To anything but a named local.
    TRAIT_CALLS = 1 << 5,   // The user's functions.
    TRAIT_CUDA = 1 << 6,    // A launch or a runtime call.
    TRAIT_BARRIER = 1 << 7, // Or what may be one.
    TRAIT_JUMPS = TRAIT_BREAKS | TRAIT_CONTINUES | TRAIT_RETURNS,
} IrTrait;

typedef struct {
    bool tests_first;        // False for do-while.
    bool runs_once;          // do { } while (0)
    const IrNode *bound;     // A comparison in the condition that involves a counter.
    const IrNode **counters; // IR_VARIABLE of each local that is stepped exactly once in every round.
    uint32_t counter_count;
} IrLoop;

typedef struct {
    const char *text;
    uint32_t input_count, output_count;
    const IrType **output_types;
    const PtxInstruction *instructions;
    uint32_t instruction_count;
} IrAssembly;

// How a node says less than its source, so that an access, a barrier, a call or a jump may be hidden.
// A value that is merely unknown is no loss.
typedef enum {
    LOSS_NONE,
    LOSS_UNPARSED,
    LOSS_CONSTRUCT,
    LOSS_HANDLER,
    LOSS_JUMP,
    LOSS_ADDRESS,
    LOSS_IMPLICIT_CALL,
} IrLoss;

typedef struct {
    const char *spelling; // With its quotes and escapes.
    uint32_t hash, bytes;
} IrString;

struct IrNode {
    IrKind kind;
    IrOperator op;
    unsigned traits;
    unsigned exits; // If control never reaches its end, the traits by which it leaves; otherwise 0.
    bool postfix, packed;
    bool is_virtual;
    bool is_array;     // new[]
    bool is_implicit;  // A conversion or an argument that the user didn't write.
    bool is_discarded; // A call used as a statement.
    bool in_macro;     // Set on calls, launches and their arguments, and on the name of a device variable.
    bool is_number;    // A launch's grid or block that was written as one number.
    bool is_parallel;  // A statement under OpenMP's `parallel`.
    bool assigns;      // The tree assigns a local by name.
    IrLoss loss;
    const IrType *type;
    SourceRange range;
    // Set on the node that a written statement became, but for a block: all its text, or the condition of
    // an `if`, a `switch` or a loop. `range` may be a part of it.
    const SourceRange *statement;
    uint32_t count;
    IrNode **children;
    union {
        int64_t number;
        double real;
        IrString string;
        IrVariable *variable;
        IrFunction *function;
        IrField *field;
        const IrType *operand_type;
        IrLoop *loop;
        const IrAssembly *assembly;
        const char *label; // Interned.
    };
};

// A host variable, or a name that nothing declares, in a function that may run on the device.
typedef struct {
    const char *name;
    SourceRange range;
    const IrVariable *variable; // For an undeclared name, a host function's local of that name, if any.
    bool is_undeclared, by_address;
    bool in_launch;
    IrLaunchChild position;
} IrHostUse;

struct IrFunction {
    const char *name;      // Qualified, without template arguments.
    const char *full_name; // With them; set for kernels.
    const char *link_name; // The same in every file; NULL if each file has its own, and for a library's.
    const char *unit;      // The file whose translation gave it.
    SourceRange range;
    SourceRange body_range; // The whole definition, if it is written.
    const CallModel *model; // For a library function that is understood.
    const IrType *result;
    const IrType *owner; // A method's class.
    IrFunction
        *constructor;    // For an entry that is a method: a constructor of its class, if the user wrote one.
    IrFunction *pattern; // The first instantiation of the same template, or the function itself.
    bool is_kernel, on_device, on_host;
    bool is_library, is_internal, is_constructor, is_instantiation, is_inline, has_body;
    bool never_returns;
    bool is_standard;    // Of the C or C++ library, and so never waits for the GPU.
    bool is_query;       // Changes nothing that it is given.
    bool is_device_body; // Host and device, with a body that tests __CUDA_ARCH__; the host's is out of sight.
    bool is_offloaded;   // OpenACC or OpenMP may run parts of it on the GPU.
    bool has_parallel_region;   // Of OpenMP's.
    bool has_per_thread_stream; // Its file is compiled so that stream 0 is the thread's own.
    int64_t cluster[3];         // From __cluster_dims__; zeros if there is none.
    int64_t max_threads;        // From __launch_bounds__; 0 if there is none.

    bool was_entered; // By the evaluator.

    // Set by ir_body.
    bool is_lowered;
    IrNode *body;
    IrVariable **parameters;
    uint32_t parameter_count, slot_count;
    GPtrArray *callees; // Every function that it calls, launches or takes the address of.
    GArray *host_uses;  // Of IrHostUse.
    GArray *folded; // Of SourceRange: statements that a constant condition rules out, and that have no IR.
    void *origin;   // The front end's handle.
};

typedef enum {
    OMISSION_INACTIVE,        // Dropped by the preprocessor. The detail is the directive.
    OMISSION_INACTIVE_KERNEL, // A kernel wholly inside the OMISSION_INACTIVE before it.
    OMISSION_HOST_BRANCH,     // Dropped by a test of __CUDA_ARCH__ in a function that runs on the host.
    OMISSION_UNINSTANTIATED,  // A kernel template.
    OMISSION_UNPARSED,        // The place of an error. The detail is clang's message.
} IrOmissionKind;

// Code in the user's files that has no IR.
typedef struct {
    IrOmissionKind kind;
    SourceRange range;
    const char *function; // That it is, or lies in; otherwise NULL.
    const char *detail;
} IrOmission;

// A virtual call of `method` on an object of some class runs `target`.
typedef struct {
    IrFunction *method, *target;
} IrOverride;

typedef struct {
    void (*lower)(IrProgram *program, IrFunction *function);
    IrFunction *(*override)(IrProgram *program, const IrType *type, IrFunction *method); // NULL if unknown.
    char *(*text)(IrProgram *program, SourceRange range);
    void (*release)(IrProgram *program);
    // Only a program that is to be stored needs these two.
    void (*list_overrides)(IrProgram *program, const IrType *type, GArray *overrides);
    const char *(*contents)(IrProgram *program, const char *file, size_t *size); // NULL if it has none.
} IrFrontEnd;

struct IrProgram {
    Arena *arena;
    const char *file;
    GPtrArray *functions;         // Every IrFunction met so far.
    GPtrArray *roots;             // Host and device functions that other files may call, in source order.
    GPtrArray *kernels;           // Defined in the user's code, each instantiation once.
    GPtrArray *globals;           // Every IrVariable met so far that is no local.
    GPtrArray *skipped_templates; // Names of template kernels in the file itself that nothing instantiates.
    GArray *omissions;            // Of IrOmission.
    GArray *inactive; // Of SourceRange, with the directives: all that neither side's preprocessor keeps.
    const IrFrontEnd *front_end;
    void *front_end_state;
};

IrProgram *ir_program_new(const char *file, const IrFrontEnd *front_end, void *state);
void ir_program_free(IrProgram *program);
IrFunction *ir_function_new(IrProgram *program, const char *name);

// Lowers the function on first use. NULL if its body is out of sight.
const IrNode *ir_body(IrProgram *program, IrFunction *function);

// The source text of `range` with runs of white space made single, or NULL. The caller frees it.
char *ir_text(IrProgram *program, SourceRange range);

// Copies `children`, and works out the node's traits from them.
IrNode *ir_node_new(IrProgram *program, IrKind kind, const IrType *type, IrNode *const *children,
                    uint32_t count);

// Prints the tree, one node a line.
void ir_dump(const IrNode *node, GString *out);

const char *ir_operator_text(IrOperator op);

// What was lost, as a noun phrase.
const char *ir_loss_text(IrLoss loss);

static inline bool ir_is_aggregate(const IrType *type) {
    return type->kind >= TYPE_ARRAY;
}
static inline bool ir_is_comparison(IrOperator op) {
    return op >= OP_LESS && op <= OP_NOT_EQUAL;
}
static inline bool ir_is_local(const IrNode *address) {
    return address->kind == IR_VARIABLE && address->variable->storage == STORAGE_LOCAL;
}
static inline bool ir_assigns_local(const IrNode *node) {
    return (node->kind == IR_STORE || node->kind == IR_UPDATE) && ir_is_local(node->children[0]);
}
