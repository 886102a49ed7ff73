// A member of the IR that has no row here is lost when files are joined.
#include "analyzer/link/schema.h"

#define PLACE(Struct, name) .offset = offsetof(Struct, name), .size = sizeof(__typeof__(((Struct *)0)->name))
#define UP_TO(Struct, name, limit) {MEMBER_NUMBER, PLACE(Struct, name), .most = (limit)}
#define NUMBER(Struct, name) UP_TO(Struct, name, UINT64_MAX)
#define FLAG(Struct, name) UP_TO(Struct, name, true)
#define RANGE(Struct, name) {MEMBER_RANGE, PLACE(Struct, name)}
#define OPTIONAL(Struct, name, to) {MEMBER_REFERENCE, PLACE(Struct, name), .table = TABLE_##to}
#define REQUIRED(Struct, name, to)                                                                           \
    {MEMBER_REFERENCE, PLACE(Struct, name), .table = TABLE_##to, .is_required = true}
#define SCHEMA(name, ...)                                                                                    \
    static const Member name##_MEMBERS[] = {__VA_ARGS__};                                                    \
    G_STATIC_ASSERT(G_N_ELEMENTS(name##_MEMBERS) <= 64);                                                     \
    const Schema name##_SCHEMA = {name##_MEMBERS, G_N_ELEMENTS(name##_MEMBERS)}

enum { MOST_SLOTS = 1 << 24 };

SCHEMA(TYPE, UP_TO(IrType, kind, TYPE_RECORD), NUMBER(IrType, library), REQUIRED(IrType, name, TEXTS),
       UP_TO(IrType, size, INT64_MAX), UP_TO(IrType, alignment, INT64_MAX),
       UP_TO(IrType, case_count, INT64_MAX), FLAG(IrType, is_signed), FLAG(IrType, is_enum),
       FLAG(IrType, is_const), FLAG(IrType, is_volatile), FLAG(IrType, copies_flat),
       OPTIONAL(IrType, element, TYPES));

SCHEMA(LEAF, NUMBER(IrLeaf, offset), REQUIRED(IrLeaf, type, TYPES));

SCHEMA(FIELD, OPTIONAL(IrField, name, TEXTS), OPTIONAL(IrField, owner, TYPES), NUMBER(IrField, offset),
       REQUIRED(IrField, type, TYPES), FLAG(IrField, is_private), FLAG(IrField, reassigned));

SCHEMA(VARIABLE, REQUIRED(IrVariable, type, TYPES), NUMBER(IrVariable, slot),
       OPTIONAL(IrVariable, name, TEXTS), RANGE(IrVariable, range), FLAG(IrVariable, is_reference),
       FLAG(IrVariable, is_exposed), OPTIONAL(IrVariable, link_name, TEXTS),
       OPTIONAL(IrVariable, qualified_name, TEXTS), FLAG(IrVariable, is_inline),
       OPTIONAL(IrVariable, object, TYPES), UP_TO(IrVariable, storage, STORAGE_DYNAMIC_SHARED),
       OPTIONAL(IrVariable, initializer, FUNCTIONS), FLAG(IrVariable, is_defined),
       FLAG(IrVariable, is_internal), OPTIONAL(IrVariable, finalizer, FUNCTIONS),
       FLAG(IrVariable, is_in_function));

SCHEMA(FUNCTION, REQUIRED(IrFunction, name, TEXTS), OPTIONAL(IrFunction, full_name, TEXTS),
       OPTIONAL(IrFunction, link_name, TEXTS), OPTIONAL(IrFunction, unit, TEXTS), RANGE(IrFunction, range),
       RANGE(IrFunction, body_range), REQUIRED(IrFunction, result, TYPES), OPTIONAL(IrFunction, owner, TYPES),
       OPTIONAL(IrFunction, constructor, FUNCTIONS), REQUIRED(IrFunction, pattern, FUNCTIONS),
       FLAG(IrFunction, is_kernel), FLAG(IrFunction, on_device), FLAG(IrFunction, on_host),
       FLAG(IrFunction, is_library), FLAG(IrFunction, is_internal), FLAG(IrFunction, is_constructor),
       FLAG(IrFunction, is_instantiation), FLAG(IrFunction, is_inline), FLAG(IrFunction, has_body),
       FLAG(IrFunction, never_returns), FLAG(IrFunction, is_standard), FLAG(IrFunction, is_query),
       FLAG(IrFunction, is_device_body), FLAG(IrFunction, is_offloaded), NUMBER(IrFunction, max_threads),
       NUMBER(IrFunction, cluster[0]), NUMBER(IrFunction, cluster[1]), NUMBER(IrFunction, cluster[2]),
       UP_TO(IrFunction, slot_count, MOST_SLOTS), FLAG(IrFunction, has_parallel_region));

// The commonest come first, for a short mask.
SCHEMA(NODE, UP_TO(IrNode, kind, IR_TRAP), REQUIRED(IrNode, type, TYPES), RANGE(IrNode, range),
       NUMBER(IrNode, count), NUMBER(IrNode, op), NUMBER(IrNode, traits), FLAG(IrNode, assigns),
       FLAG(IrNode, is_implicit), NUMBER(IrNode, exits), FLAG(IrNode, postfix), FLAG(IrNode, packed),
       FLAG(IrNode, is_virtual), FLAG(IrNode, is_array), FLAG(IrNode, is_discarded), FLAG(IrNode, in_macro),
       FLAG(IrNode, is_number), NUMBER(IrNode, loss), FLAG(IrNode, is_parallel));

SCHEMA(LOOP, FLAG(IrLoop, tests_first), FLAG(IrLoop, runs_once));

SCHEMA(ASSEMBLY, REQUIRED(IrAssembly, text, TEXTS), UP_TO(IrAssembly, input_count, UINT16_MAX),
       UP_TO(IrAssembly, output_count, UINT16_MAX));

SCHEMA(HOST_USE, REQUIRED(IrHostUse, name, TEXTS), RANGE(IrHostUse, range),
       OPTIONAL(IrHostUse, variable, VARIABLES), FLAG(IrHostUse, is_undeclared), FLAG(IrHostUse, by_address),
       FLAG(IrHostUse, in_launch), UP_TO(IrHostUse, position, LAUNCH_ARGUMENTS));

SCHEMA(OMISSION, NUMBER(IrOmission, kind), RANGE(IrOmission, range), OPTIONAL(IrOmission, function, TEXTS),
       OPTIONAL(IrOmission, detail, TEXTS));

SCHEMA(OVERRIDE, REQUIRED(IrOverride, method, FUNCTIONS), REQUIRED(IrOverride, target, FUNCTIONS));

Schema operand_schema(IrKind kind) {
    static const Member NUMBERS = NUMBER(IrNode, number), VARIABLE = REQUIRED(IrNode, variable, VARIABLES),
                        FUNCTION = REQUIRED(IrNode, function, FUNCTIONS),
                        FIELD = REQUIRED(IrNode, field, FIELDS), TYPE = OPTIONAL(IrNode, operand_type, TYPES),
                        LABEL = REQUIRED(IrNode, label, TEXTS);
    static const Member STRING[] = {OPTIONAL(IrNode, string.spelling, TEXTS), NUMBER(IrNode, string.hash),
                                    NUMBER(IrNode, string.bytes)};
    switch (kind) {
    case IR_INTEGER:
    case IR_REAL:
    case IR_BUILTIN:
    case IR_INDEX: return (Schema){&NUMBERS, 1};
    case IR_STRING: return (Schema){STRING, G_N_ELEMENTS(STRING)};
    case IR_VARIABLE:
    case IR_DECLARE:
    case IR_RELEASE: return (Schema){&VARIABLE, 1};
    case IR_FUNCTION:
    case IR_CALL: return (Schema){&FUNCTION, 1};
    case IR_FIELD: return (Schema){&FIELD, 1};
    case IR_UPDATE:
    case IR_COPY:
    case IR_ZERO:
    case IR_BINARY:
    case IR_NEW: return (Schema){&TYPE, 1};
    case IR_LABEL:
    case IR_GOTO: return (Schema){&LABEL, 1};
    default: return (Schema){NULL, 0};
    }
}

const IrType *const BASIC_TYPES[BASIC_TYPE_COUNT] = {&IR_VOID, &IR_BOOL, &IR_INT,    &IR_UNSIGNED,
                                                     &IR_LONG, &IR_SIZE, &IR_ADDRESS};
