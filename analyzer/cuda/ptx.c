// Names and operand orders follow the chapter "Instruction Set" of the PTX ISA.
#include "analyzer/cuda/ptx.h"

#include <string.h>

typedef struct {
    PtxEffect effect;
    const char *names; // Each is an opcode and modifiers that must all be present.
    bool is_warp_wide;
} PtxRow;

// The first row that matches counts.
static const PtxRow ROWS[] = {
    {PTX_WARP_SYNC, "bar.warp", true},
    {PTX_CLUSTER_ARRIVE, "barrier.cluster.arrive", false},
    {PTX_CLUSTER_WAIT, "barrier.cluster.wait", false},
    {PTX_BARRIER_ARRIVE, "bar.arrive barrier.arrive", false},
    {PTX_BARRIER_REDUCE, "bar.red barrier.red", false},
    {PTX_BARRIER_SYNC, "bar barrier", false},
    {PTX_MBARRIER_INIT, "mbarrier.init", false},
    {PTX_MBARRIER_ARRIVE, "mbarrier.arrive mbarrier.arrive_drop", false},
    {PTX_MBARRIER_TRACK, "cp.async.mbarrier.arrive", false},
    {PTX_MBARRIER_WAIT, "mbarrier.test_wait mbarrier.try_wait", false},
    {PTX_MBARRIER_UPDATE, "mbarrier.inval mbarrier.expect_tx mbarrier.complete_tx", false},
    // These order a thread's own accesses by different means, or only fetch.
    {PTX_PURE, "fence.proxy membar.proxy cp.async.prefetch mbarrier.pending_count", false},
    {PTX_FENCE, "fence membar", false},
    {PTX_ASYNC_COMMIT, "cp.async.commit_group", false},
    {PTX_ASYNC_WAIT, "cp.async.wait_group cp.async.wait_all", false},
    {PTX_UNKNOWN, "st.async st.bulk red.async", false},
    {PTX_ASYNC_COPY, "cp.async cp.reduce.async", false},
    {PTX_LOAD, "ld ldu", false},
    {PTX_LOAD, "ldmatrix wmma.load", true},
    {PTX_STORE, "st", false},
    {PTX_STORE, "stmatrix wmma.store", true},
    {PTX_ATOMIC, "atom red", false},
    {PTX_WARP_COLLECTIVE, "shfl vote match redux elect", false},
    {PTX_WARP_COLLECTIVE, "mma wmma.mma movmatrix wgmma.fence wgmma.commit_group wgmma.wait_group", true},
    {PTX_HIDDEN_READ, "wgmma.mma_async", true},
    {PTX_BRANCH, "bra brx", false},
    {PTX_EXIT, "exit", false},
    {PTX_TRAP, "trap", false},
    {PTX_PURE,
     "abs activemask add addc and applypriority bfe bfi bfind bmsk brev brkpt clz cnot copysign cos "
     "createpolicy cvt cvta discard div dp2a dp4a ex2 fma fns getctarank griddepcontrol isspacep istypep lg2 "
     "lop3 mad mad24 madc mapa max min mov mul mul24 nanosleep neg not or pmevent popc prefetch prefetchu "
     "prmt rcp rem rsqrt sad selp set setmaxnreg setp shf shl shr sin slct sqrt sub subc suld suq sured sust "
     "szext tanh testp tex tld4 txq vabsdiff vabsdiff2 vabsdiff4 vadd vadd2 vadd4 vavrg2 vavrg4 vmad vmax "
     "vmax2 vmax4 vmin vmin2 vmin4 vset vset2 vset4 vshl vshr vsub vsub2 vsub4 xor",
     false},
};

bool ptx_has_modifier(const PtxInstruction *instruction, const char *modifier) {
    return g_strv_contains(instruction->modifiers, modifier);
}

bool ptx_may_be_barrier(const PtxInstruction *instruction) {
    switch (instruction->effect) {
    case PTX_BARRIER_SYNC:
    case PTX_BARRIER_ARRIVE:
    case PTX_BARRIER_REDUCE:
    case PTX_CLUSTER_ARRIVE:
    case PTX_CLUSTER_WAIT:
    case PTX_MBARRIER_ARRIVE:
    case PTX_MBARRIER_WAIT: return true;
    default: return false;
    }
}

// `name` ends at a space.
static bool is_named(const PtxInstruction *instruction, const char *name) {
    const size_t length = strcspn(name, ". ");
    if (strncmp(instruction->opcode, name, length) != 0 || instruction->opcode[length]) return false;
    g_autofree char *rest = g_strndup(name + length, strcspn(name + length, " "));
    g_auto(GStrv) modifiers = g_strsplit(rest + (*rest == '.'), ".", 0);
    for (char **modifier = modifiers; *modifier; modifier++)
        if (!ptx_has_modifier(instruction, *modifier)) return false;
    return true;
}

static const PtxRow *row_of(const PtxInstruction *instruction) {
    for (size_t i = 0; i < G_N_ELEMENTS(ROWS); i++)
        for (const char *name = ROWS[i].names; *name; name += strcspn(name, " "), name += *name == ' ')
            if (is_named(instruction, name)) return &ROWS[i];
    return NULL;
}

// A copy names the space that it writes, then the one that it reads.
static void read_spaces(PtxInstruction *instruction) {
    static const struct {
        const char *name;
        PtxSpace space;
    } SPACES[] = {{"global", PTX_SPACE_GLOBAL},      {"shared", PTX_SPACE_SHARED},
                  {"shared::cta", PTX_SPACE_SHARED}, {"shared::cluster", PTX_SPACE_CLUSTER},
                  {"local", PTX_SPACE_LOCAL},        {"const", PTX_SPACE_CONSTANT},
                  {"param", PTX_SPACE_PARAMETER}};
    for (const char *const *modifier = instruction->modifiers; *modifier; modifier++)
        for (size_t i = 0; i < G_N_ELEMENTS(SPACES); i++)
            if (strcmp(*modifier, SPACES[i].name) == 0)
                *(instruction->space ? &instruction->source_space : &instruction->space) = SPACES[i].space;
}

// From the type and the vector's length, as in `.v4.f16x2`.
static uint32_t width_of(const PtxInstruction *instruction) {
    uint32_t bytes = 0;
    uint32_t elements = 1;
    for (const char *const *modifier = instruction->modifiers; *modifier; modifier++) {
        const char *digits = *modifier + strspn(*modifier, "bfsuv");
        if (digits == *modifier || !g_ascii_isdigit(*digits)) continue;
        const uint32_t number = (uint32_t)g_ascii_strtoull(digits, NULL, 10);
        if (**modifier == 'v')
            elements = number;
        else
            bytes = number / 8 * (g_str_has_suffix(digits, "x2") ? 2 : 1);
    }
    return bytes * elements;
}

const PtxOperand *ptx_operand(const PtxInstruction *instruction, uint32_t position) {
    return position < instruction->operand_count ? &instruction->operands[position] : NULL;
}

const PtxOperand *ptx_address(const PtxInstruction *instruction, uint32_t n) {
    for (uint32_t i = 0; i < instruction->operand_count; i++)
        if (instruction->operands[i].is_address && !n--) return &instruction->operands[i];
    return NULL;
}

static void read_ordering(PtxInstruction *instruction) {
    static const char *const ORDERS[] = {"weak",    "volatile", "relaxed", "acquire",
                                         "release", "acq_rel",  "sc"};
    static const char *const SCOPES[] = {"cta", "cluster", "gpu", "sys"};
    if (instruction->effect == PTX_ATOMIC) instruction->order = PTX_ORDER_RELAXED;
    if (instruction->effect == PTX_FENCE)
        instruction->order = g_str_equal(instruction->opcode, "membar") ? PTX_ORDER_SC : PTX_ORDER_ACQ_REL;
    for (PtxOrder order = 0; order < G_N_ELEMENTS(ORDERS); order++)
        if (ptx_has_modifier(instruction, ORDERS[order])) instruction->order = order;
    instruction->scope = instruction->order == PTX_ORDER_VOLATILE ? PTX_SCOPE_SYSTEM : PTX_SCOPE_DEVICE;
    for (PtxScope scope = 0; scope < G_N_ELEMENTS(SCOPES); scope++)
        if (ptx_has_modifier(instruction, SCOPES[scope])) instruction->scope = scope;
}

static void describe_access(PtxInstruction *instruction) {
    enum { MATRIX_ROW_BYTES = 16, MBARRIER_BYTES = 8 };
    instruction->address = ptx_address(instruction, 0);
    instruction->source = ptx_address(instruction, 1);
    read_spaces(instruction);
    static const char *const ORDERS[] = {"volatile", "relaxed", "acquire", "release", "acq_rel", "mmio"};
    for (size_t i = 0; i < G_N_ELEMENTS(ORDERS); i++)
        instruction->is_ordered |= ptx_has_modifier(instruction, ORDERS[i]);
    if (instruction->effect == PTX_ASYNC_COPY) {
        const PtxOperand *size = ptx_operand(instruction, 2);
        if (size && size->kind == PTX_OPERAND_NUMBER) instruction->bytes = (uint32_t)size->number;
    } else if (instruction->effect <= PTX_MBARRIER_UPDATE) {
        instruction->bytes = MBARRIER_BYTES;
    } else if (instruction->is_warp_wide) {
        instruction->bytes = g_str_equal(instruction->opcode, "wmma") ? 0 : MATRIX_ROW_BYTES;
    } else {
        instruction->bytes = width_of(instruction);
    }
}

static void classify(PtxInstruction *instruction) {
    const PtxRow *row = row_of(instruction);
    if (!row) return;
    instruction->effect = row->effect;
    instruction->is_warp_wide = row->is_warp_wide;
    read_ordering(instruction);
    switch (row->effect) {
    case PTX_BARRIER_SYNC:
    case PTX_BARRIER_ARRIVE:
        instruction->barrier = ptx_operand(instruction, 0);
        instruction->threads = ptx_operand(instruction, 1);
        break;
    // The result comes first and the predicate last.
    case PTX_BARRIER_REDUCE:
        instruction->barrier = ptx_operand(instruction, 1);
        instruction->threads = instruction->operand_count > 3 ? ptx_operand(instruction, 2) : NULL;
        break;
    case PTX_MBARRIER_INIT ... PTX_MBARRIER_UPDATE:
    case PTX_LOAD ... PTX_ASYNC_COPY: describe_access(instruction); break;
    default: break;
    }
}

static bool read_number(const char *text, int64_t *number) {
    char *end = NULL;
    *number = g_ascii_strtoll(text, &end, 0);
    return end != text && !end[*end == 'U'];
}

#define BLANKS " \t\r\n"
#define NAME_CHARACTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_$%="

static void read_name(Arena *arena, char *text, PtxOperand *operand) {
    char *end = text + strspn(text, NAME_CHARACTERS ".");
    if (end == text || (*end && !read_number(end + (*end == '+'), &operand->number))) return;
    *end = '\0';
    operand->kind = PTX_OPERAND_NAME;
    operand->name = arena_text(arena, text);
}

// `text` has no white space.
static PtxOperand read_operand(Arena *arena, const IrAssembly *assembly, char *text) {
    PtxOperand operand = {
        .text = arena_text(arena, text), .is_address = *text == '[', .is_negated = *text == '!'};
    text += operand.is_address + operand.is_negated;
    text[strcspn(text, "]")] = '\0';
    char *bar = strrchr(text, '|');
    if (bar && bar == strchr(text, '|')) {
        *bar = '\0';
        const PtxOperand partner = read_operand(arena, assembly, bar + 1);
        operand.partner = arena_copy(arena, &partner, sizeof partner);
    }
    if (text[0] != '%' || !g_ascii_isdigit(text[1])) {
        if (read_number(text, &operand.number))
            operand.kind = PTX_OPERAND_NUMBER;
        else if (!g_ascii_isdigit(*text))
            read_name(arena, text, &operand);
        return operand;
    }
    // The text counts the outputs first.
    const uint64_t position = g_ascii_strtoull(text + 1, &text, 10);
    if (position >= assembly->input_count + assembly->output_count ||
        (*text && !read_number(text + (*text == '+'), &operand.number)))
        return operand;
    operand.kind = PTX_OPERAND_CHILD;
    operand.child = (uint32_t)(position < assembly->output_count ? position + assembly->input_count
                                                                 : position - assembly->output_count);
    return operand;
}

static void read_operands(Arena *arena, const IrAssembly *assembly, const char *text,
                          PtxInstruction *instruction) {
    g_autoptr(GArray) operands = g_array_new(false, false, sizeof(PtxOperand));
    g_autoptr(GString) word = g_string_new(NULL);
    for (int depth = 0; *text || word->len; text += *text != '\0') {
        depth +=
            (*text == '[' || *text == '{' || *text == '(') - (*text == ']' || *text == '}' || *text == ')');
        if (!*text || (*text == ',' && depth == 0)) {
            const PtxOperand operand = read_operand(arena, assembly, word->str);
            g_array_append_val(operands, operand);
            g_string_truncate(word, 0);
        } else if (!g_ascii_isspace(*text)) {
            g_string_append_c(word, *text);
        }
    }
    instruction->operands = arena_copy(arena, operands->data, operands->len * sizeof(PtxOperand));
    instruction->operand_count = operands->len;
}

static void read_mnemonic(Arena *arena, const char *text, size_t length, PtxInstruction *instruction) {
    g_autofree char *mnemonic = g_strndup(text, length);
    g_auto(GStrv) words = g_strsplit(mnemonic, ".", 0);
    const char **kept = ARENA_ARRAY(arena, const char *, g_strv_length(words) + 2);
    kept[0] = "";
    for (size_t i = 0; words[i]; i++) kept[i] = arena_text(arena, words[i]);
    instruction->opcode = kept[0];
    instruction->modifiers = kept + 1;
}

// Skips braces, labels and a predicate, whose text it gives.
static const char *find_mnemonic(const char *text, GString *predicate) {
    for (;;) {
        text += strspn(text, BLANKS "{}");
        const bool tests = *text == '@';
        if (tests) text += strspn(text, "@" BLANKS);
        if (tests && *text == '!') g_string_append_c(predicate, '!');
        if (tests) text += strspn(text, "!" BLANKS);
        const size_t length = strspn(text, NAME_CHARACTERS);
        const char *after = text + length + strspn(text + length, BLANKS);
        if (!tests && *after != ':') return text;
        if (tests) g_string_append_len(predicate, text, (gssize)length);
        text = after + !tests;
    }
}

static void blank_comments(char *text) {
    for (char *at = text; (at = strchr(at, '/')); at++) {
        if (at[1] != '/' && at[1] != '*') continue;
        const char *closing = at[1] == '/' ? "\n" : "*/";
        const char *end = strstr(at + 2, closing);
        memset(at, ' ', end ? (size_t)(end - at) + strlen(closing) : strlen(at));
    }
}

void ptx_parse(Arena *arena, IrAssembly *assembly) {
    g_autofree char *text = g_strdup(assembly->text);
    blank_comments(text);
    g_auto(GStrv) statements = g_strsplit(text, ";", 0);
    PtxInstruction *instructions = ARENA_ARRAY(arena, PtxInstruction, g_strv_length(statements));
    assembly->instructions = instructions;
    for (char **statement = statements; *statement; statement++) {
        g_autoptr(GString) predicate = g_string_new(NULL);
        const char *mnemonic = find_mnemonic(*statement, predicate);
        // A directive, such as `.reg`, does nothing when it is reached.
        if (!*mnemonic || *mnemonic == '.') continue;
        PtxInstruction *instruction = &instructions[assembly->instruction_count++];
        const size_t length = strspn(mnemonic, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_.:");
        if (predicate->len) {
            const PtxOperand operand = read_operand(arena, assembly, predicate->str);
            instruction->predicate = arena_copy(arena, &operand, sizeof operand);
        }
        read_mnemonic(arena, mnemonic, length, instruction);
        read_operands(arena, assembly, mnemonic + length, instruction);
        classify(instruction);
    }
}
