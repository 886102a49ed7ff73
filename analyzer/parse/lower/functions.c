// Describes functions, and lowers their parameters and bodies.
#include "analyzer/parse/lower/lowering.h"

#include <string.h>

static bool is_method(CXCursor cursor) {
    return cursor.kind != CXCursor_FunctionDecl && !clang_CXXMethod_isStatic(cursor);
}

static bool changes_nothing(Lowering *lowering, CXCursor cursor) {
    if (is_method(cursor) && !clang_CXXMethod_isConst(cursor)) return false;
    const CXType signature = clang_getCursorType(cursor);
    for (int i = 0; i < clang_getNumArgTypes(signature); i++) {
        const IrType *type = lower_type(lowering, clang_getArgType(signature, (unsigned)i));
        if (type->kind == TYPE_POINTER && !type->element->is_const) return false;
    }
    return true;
}

static const CallModel *model_of(const IrFunction *function, CXCursor cursor) {
    if (!g_str_has_prefix(function->name, "cooperative_groups::") || cursor.kind != CXCursor_CXXMethod)
        return call_model_find(function->name);
    g_autofree char *name = g_strconcat("cooperative_groups::", spelling_of(cursor), NULL);
    return call_model_find(name);
}

static const char *full_name_of(Lowering *lowering, const IrFunction *function, CXCursor cursor) {
    g_autofree char *display = text_of(clang_getCursorDisplayName(cursor));
    const char *arguments = strchr(display, '<');
    g_autoptr(GString) name = g_string_new(function->name);
    if (arguments && arguments < strchr(display, '(')) {
        // The display name leaves template arguments out, but the printed declaration has them.
        g_autofree char *printed = printed_declaration(cursor);
        g_autofree char *opening = g_strconcat(spelling_of(cursor), "<", NULL);
        const char *at = strstr(printed, opening);
        int depth = 0;
        for (at = at ? at + strlen(opening) - 1 : ""; *at; at++) {
            g_string_append_c(name, *at);
            depth += (*at == '<') - (*at == '>');
            if (depth == 0) break;
        }
    }
    return arena_text(lowering->program->arena, name->str);
}

// The prelude makes an annotation of __launch_bounds__.
static int64_t launch_bound_of(Lowering *lowering, CXCursor kernel) {
    const Cursors arguments = operands_of(lowering, annotation_named(kernel, "launch_bounds"));
    const IrNode *threads = arguments.count ? lower_constant(lowering, arguments.at[0]) : NULL;
    return threads && threads->kind == IR_INTEGER ? MAX(threads->number, 0) : 0;
}

// And of __cluster_dims__, whose missing extents are 1.
static void read_cluster(Lowering *lowering, CXCursor kernel, int64_t cluster[3]) {
    const Cursors arguments = operands_of(lowering, annotation_named(kernel, "cluster_dims"));
    for (unsigned axis = 0; arguments.count && axis < 3; axis++) {
        const IrNode *extent = axis < arguments.count ? lower_constant(lowering, arguments.at[axis]) : NULL;
        cluster[axis] = extent && extent->kind == IR_INTEGER ? extent->number : axis >= arguments.count;
    }
}

// A host file may declare a kernel as a plain function, so a kernel goes by that name, and not its stub's.
const char *link_name_of(Lowering *lowering, CXCursor declaration) {
    static const char STUB[] = "__device_stub__";
    if (clang_isInvalidDeclaration(declaration)) return NULL;
    g_autofree char *mangled = text_of(clang_Cursor_getMangling(declaration));
    g_autoptr(GString) name = g_string_new(mangled);
    if (strstr(mangled, STUB)) {
        const char *plain = spelling_of(declaration);
        g_autofree char *of_stub = g_strdup_printf("%zu%s", strlen(STUB) + strlen(plain), STUB);
        g_autofree char *length = g_strdup_printf("%zu", strlen(plain));
        if (!g_string_replace(name, of_stub, length, 1)) g_string_replace(name, STUB, "", 1);
    }
    return name->len ? arena_text(lowering->program->arena, name->str) : NULL;
}

static void describe_kernel(Lowering *lowering, IrFunction *function, CXCursor cursor) {
    function->full_name = full_name_of(lowering, function, cursor);
    function->max_threads = launch_bound_of(lowering, cursor);
    read_cluster(lowering, cursor, function->cluster);
    const CXCursor pattern = clang_getSpecializedCursorTemplate(cursor);
    if (clang_Cursor_isNull(pattern)) return;
    IrFunction *first = g_hash_table_lookup(lowering->patterns, cursor_key(pattern));
    if (first)
        function->pattern = first;
    else
        g_hash_table_insert(lowering->patterns, (void *)cursor_key(pattern), function);
    function->is_internal |= function->range.file == lowering->program->file;
}

// Clang keeps no trace of these directives, so they are looked for in the text.
static void note_directives(Lowering *lowering, IrFunction *function) {
    g_autofree char *text = ir_text(lowering->program, function->body_range);
    if (!text) return;
    function->is_device_body = function->on_device && strstr(text, "__CUDA_ARCH__");
    function->has_parallel_region = strstr(text, "pragma omp parallel");
    function->is_offloaded = strstr(text, "pragma acc ") || strstr(text, "pragma omp target");
}

// The constructor that shows how an object starts out: the first that is neither a copy nor a move.
static IrFunction *constructor_of(Lowering *lowering, CXType type) {
    const Cursors methods = methods_of(lowering, type);
    for (unsigned i = 0; i < methods.count; i++) {
        const CXCursor method = methods.at[i];
        if (method.kind == CXCursor_Constructor && !clang_CXXConstructor_isCopyConstructor(method) &&
            !clang_CXXConstructor_isMoveConstructor(method) && !clang_CXXMethod_isDefaulted(method))
            return function_of(lowering, method);
    }
    return NULL;
}

static void set_origin(Lowering *lowering, IrFunction *function, Origin origin) {
    function->origin = arena_copy(lowering->program->arena, &origin, sizeof origin);
}

static void describe_user_function(Lowering *lowering, IrFunction *function, CXCursor cursor) {
    const CXCursor definition = clang_getCursorDefinition(cursor);
    function->has_body = !clang_Cursor_isNull(definition) && !clang_CXXMethod_isDefaulted(definition);
    if (function->has_body) cursor = definition;
    set_origin(lowering, function, (Origin){.kind = ORIGIN_DEFINITION, .cursor = cursor});
    function->range = range_of(lowering, cursor);
    if (function->has_body) function->body_range = whole_range_of(lowering, cursor);
    function->is_internal = clang_getCursorLinkage(cursor) != CXLinkage_External;
    if (!function->is_internal) function->link_name = link_name_of(lowering, cursor);
    function->is_inline = clang_Cursor_isFunctionInlined(cursor);
    function->is_instantiation = !clang_Cursor_isNull(clang_getSpecializedCursorTemplate(cursor));
    function->is_kernel = is_declared(cursor, CXCursor_CUDAGlobalAttr);
    function->on_device = function->is_kernel || is_declared(cursor, CXCursor_CUDADeviceAttr);
    function->on_host = !function->on_device || is_declared(cursor, CXCursor_CUDAHostAttr);
    if (function->on_host) note_directives(lowering, function);
    if (function->is_kernel) describe_kernel(lowering, function, cursor);
}

// Clang declares some of C's functions itself, and a project may declare them again.
static bool is_library(Lowering *lowering, CXCursor cursor) {
    const CXCursor definition = clang_getCursorDefinition(cursor);
    if (!clang_Cursor_isNull(definition)) return !unit_is_user_code(lowering->unit, definition);
    return !unit_is_user_code(lowering->unit, clang_getCanonicalCursor(cursor)) ||
           g_str_has_prefix(spelling_of(cursor), "__builtin_");
}

static bool is_standard(Lowering *lowering, const char *name, CXCursor cursor) {
    static const char *const RUNS_USER_CODE[] = {
        "std::*thread*",  "std::function*", "std::async", "std::*future*",           "std::for_each*",
        "std::call_once", "std::invoke",    "std::apply", "std::condition_variable*"};
    static const char *const HEADERS[] = {"*/std*.h",         "*/string*.h", "*math*",
                                          "*/time.h",         "*/unistd.h",  "*/ctype.h",
                                          "*/getopt*",        "*/omp.h",     "*/vector_functions.*",
                                          "*/vector_types.h", "*/cuda_?f*"};
    for (size_t i = 0; i < G_N_ELEMENTS(RUNS_USER_CODE); i++)
        if (g_pattern_match_simple(RUNS_USER_CODE[i], name)) return false;
    if (g_str_has_prefix(name, "std::") || g_str_has_prefix(name, "__")) return true;
    const char *file = range_of(lowering, clang_getCanonicalCursor(cursor)).file;
    for (size_t i = 0; file && i < G_N_ELEMENTS(HEADERS); i++)
        if (g_pattern_match_simple(HEADERS[i], file)) return true;
    return !file;
}

// The attribute is in the type when it is GNU's, and in the printed declaration when it is C++'s.
static bool never_returns(CXCursor cursor) {
    g_autofree char *printed =
        clang_Cursor_hasAttrs(cursor) ? printed_declaration(clang_getCanonicalCursor(cursor)) : NULL;
    g_autofree char *type = text_of(clang_getTypeSpelling(clang_getCursorType(cursor)));
    return (printed && strstr(printed, "noreturn")) || g_str_has_suffix(type, "((noreturn))") ||
           strstr(type, "((noreturn)) ");
}

IrFunction *function_of(Lowering *lowering, CXCursor cursor) {
    IrFunction *function = g_hash_table_lookup(lowering->functions, cursor_key(cursor));
    if (function) return function;
    function = ir_function_new(lowering->program, qualified_name_of(cursor));
    g_hash_table_insert(lowering->functions, (void *)cursor_key(cursor), function);
    function->result = lower_type(lowering, clang_getCursorResultType(cursor));
    function->is_constructor = cursor.kind == CXCursor_Constructor;
    function->is_query = changes_nothing(lowering, cursor);
    function->is_library = is_library(lowering, cursor);
    if (is_method(cursor)) function->owner = lower_type(lowering, class_of_member(cursor));
    if (function->is_library) {
        function->model = model_of(function, cursor);
        function->is_standard = is_standard(lowering, function->name, cursor);
        function->is_lowered = true;
    } else {
        describe_user_function(lowering, function, cursor);
    }
    function->never_returns =
        function->result->kind == TYPE_VOID && !function->has_body && never_returns(cursor);
    return function;
}

IrFunction *synthetic_function(Lowering *lowering, const char *name, Origin origin) {
    IrFunction *function = ir_function_new(lowering->program, name);
    function->has_body = function->on_host = function->is_internal = true;
    function->is_constructor = origin.kind == ORIGIN_DEFAULT_CONSTRUCTOR;
    set_origin(lowering, function, origin);
    return function;
}

static void declare_parameters(Lowering *lowering, const Origin *origin) {
    Body *body = &lowering->body;
    g_autoptr(GPtrArray) parameters = g_ptr_array_new();
    const bool is_written = origin->kind == ORIGIN_DEFINITION;
    if (is_written ? is_method(origin->cursor) : origin->kind < ORIGIN_INITIALIZER) {
        body->self_type = is_written ? class_of_member(origin->cursor) : origin->type;
        body->self = new_local(lowering, "this", pointer_to(lowering, lower_type(lowering, body->self_type)));
        body->captures = g_hash_table_lookup(lowering->captures, type_key(body->self_type));
        g_ptr_array_add(parameters, body->self);
    }
    for (int i = 0; is_written && i < clang_Cursor_getNumArguments(origin->cursor); i++) {
        const CXCursor parameter = clang_Cursor_getArgument(origin->cursor, (unsigned)i);
        IrVariable *variable = declare_local(lowering, parameter, clang_getCursorType(parameter));
        // libclang shows an array or a function as it is written, though the parameter is a pointer to it.
        const IrType *written = variable->type;
        variable->object = written->kind == TYPE_RECORD ? written : NULL;
        if (ir_is_aggregate(written) || written->kind == TYPE_VOID) {
            variable->is_reference = true;
            variable->type = pointer_to(lowering, written->kind == TYPE_ARRAY ? written->element : written);
        }
        g_ptr_array_add(parameters, variable);
    }
    if (ir_is_aggregate(body->function->result)) {
        body->result = new_local(lowering, NULL, pointer_to(lowering, body->function->result));
        g_ptr_array_add(parameters, body->result);
    }
    body->function->parameters =
        arena_copy(lowering->program->arena, parameters->pdata, parameters->len * sizeof(IrVariable *));
    body->function->parameter_count = parameters->len;
}

static IrNode *lower_definition(Lowering *lowering, CXCursor cursor) {
    IrFunction *function = lowering->body.function;
    const Cursors children = children_of(lowering, cursor);
    if (!children.count || !clang_isStatement(children.at[children.count - 1].kind)) return NULL;
    lowering->body.result_type = clang_getCursorResultType(cursor);
    if (function->owner && !function->is_constructor)
        function->constructor = constructor_of(lowering, lowering->body.self_type);
    IrNode *members =
        function->is_constructor ? lower_member_initializers(lowering, cursor) : build_nothing(lowering);
    return NODE(lowering, IR_BLOCK, &IR_VOID, members,
                lower_statement(lowering, children.at[children.count - 1]));
}

void lower_function(IrProgram *program, IrFunction *function) {
    Lowering *lowering = program->front_end_state;
    const Origin *origin = function->origin;
    g_autoptr(GHashTable) locals = g_hash_table_new(NULL, NULL);
    lowering->body = (Body){.function = function, .locals = locals};
    declare_parameters(lowering, origin);
    if (!function->has_body) return;
    switch (origin->kind) {
    case ORIGIN_DEFINITION: function->body = lower_definition(lowering, origin->cursor); break;
    case ORIGIN_DEFAULT_CONSTRUCTOR:
        function->body = lower_member_initializers(lowering, clang_getNullCursor());
        break;
    case ORIGIN_DESTRUCTOR: function->body = lower_member_destructors(lowering, origin->type); break;
    case ORIGIN_FINALIZER: function->body = lower_global_finalizer(lowering, origin->cursor); break;
    case ORIGIN_INITIALIZER: function->body = lower_global_initializer(lowering, origin->cursor); break;
    }
    if (function->body && lowering->body.has_labels) mark_nested_jumps(function->body);
    g_clear_pointer(&lowering->body.printed, g_hash_table_unref);
}
