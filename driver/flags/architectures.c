#include "driver/flags/architectures.h"

#include "analyzer/cuda/limits.h"

#include <stdbool.h>
#include <string.h>

// What a name's last letter adds, as in sm_100f and sm_100a.
typedef enum { FEATURES_COMMON, FEATURES_OF_FAMILY, FEATURES_OF_CHIP } Features;

typedef struct {
    unsigned number;
    Features features;
    bool is_real;
} Architecture;

// Each is of Architecture.
struct Architectures {
    GArray *arch, *code;        // What -arch and -code name.
    GArray *passes, *assembled; // What all other options give.
    GArray *portable;           // The PTX that those embed.
};

static GArray *new_list(void) {
    return g_array_new(false, false, sizeof(Architecture));
}

Architectures *architectures_new(void) {
    Architectures *architectures = g_new(Architectures, 1);
    *architectures = (Architectures){new_list(), new_list(), new_list(), new_list(), new_list()};
    return architectures;
}

void architectures_free(Architectures *architectures) {
    g_array_unref(architectures->arch);
    g_array_unref(architectures->code);
    g_array_unref(architectures->passes);
    g_array_unref(architectures->assembled);
    g_array_unref(architectures->portable);
    g_free(architectures);
}

// Appends every name such as compute_80 or sm_90a that stands in `text`.
static void read_names(const char *text, GArray *list) {
    for (const char *at = text; (at = strchr(at, '_')); at++) {
        char *end = NULL;
        const guint64 number = g_ascii_strtoull(at + 1, &end, 10);
        if (number == 0 || number >= 1000) continue;
        Architecture named = {(unsigned)number, FEATURES_COMMON,
                              at - text >= 2 && g_str_has_prefix(at - 2, "sm")};
        if (*end == 'f') named.features = FEATURES_OF_FAMILY;
        if (*end == 'a') named.features = FEATURES_OF_CHIP;
        g_array_append_val(list, named);
    }
}

void architectures_set_arch(Architectures *architectures, const char *name) {
    // As in CUDA 13.
    if (g_str_equal(name, "all-major")) name = "sm_75 sm_80 sm_90 sm_100 sm_110 sm_120";
    if (g_str_equal(name, "all"))
        name = "sm_75 sm_80 sm_86 sm_87 sm_88 sm_89 sm_90 sm_100 sm_103 sm_110 sm_120 sm_121";
    g_array_set_size(architectures->arch, 0);
    read_names(name, architectures->arch);
}

void architectures_add_code(Architectures *architectures, const char *names) {
    read_names(names, architectures->code);
}

// Appends the real architectures in `code`, or `arch` if it has none.
static void add_assembled(GArray *assembled, const GArray *arch, const GArray *code) {
    const guint before = assembled->len;
    for (guint i = 0; i < code->len; i++)
        if (g_array_index(code, Architecture, i).is_real)
            g_array_append_val(assembled, g_array_index(code, Architecture, i));
    if (assembled->len == before) g_array_append_vals(assembled, arch->data, arch->len);
}

// PTX that uses the features of a chip or of a family runs on no GPU with other limits.
static void add_portable(GArray *portable, const GArray *code) {
    for (guint i = 0; i < code->len; i++) {
        const Architecture named = g_array_index(code, Architecture, i);
        if (!named.is_real && named.features == FEATURES_COMMON) g_array_append_val(portable, named);
    }
}

void architectures_add_pair(Architectures *architectures, const char *specification) {
    const char *key = strstr(specification, "arch=");
    if (!key) return;
    g_autoptr(GArray) arch = new_list();
    g_autoptr(GArray) code = new_list();
    g_autofree char *name = g_strndup(key, strcspn(key, ","));
    read_names(name, arch);
    const char *codes = strstr(specification, "code=");
    g_autofree char *names =
        codes && codes < key ? g_strndup(codes, key - codes) : g_strdup(codes ? codes : "");
    read_names(names, code);
    add_portable(architectures->portable, code);
    g_array_append_vals(architectures->passes, arch->data, arch->len);
    add_assembled(architectures->assembled, arch, code);
}

void architectures_add_each(Architectures *architectures, const char *names) {
    read_names(names, architectures->passes);
    read_names(names, architectures->assembled);
}

static GArray *all_passes(const Architectures *architectures) {
    return g_array_append_vals(g_array_copy(architectures->passes), architectures->arch->data,
                               architectures->arch->len);
}

// Code built for several architectures picks its path at run time, so the roomiest one raises no false alarm.
static bool is_roomier(Architecture a, Architecture b) {
    const int64_t more_bytes = shared_bytes_limit((int)a.number) - shared_bytes_limit((int)b.number);
    if (more_bytes != 0) return more_bytes > 0;
    return a.number != b.number ? a.number > b.number : a.features > b.features;
}

static Architecture parsed_pass(const Architectures *architectures) {
    g_autoptr(GArray) passes = all_passes(architectures);
    Architecture best = {0};
    for (guint i = 0; i < passes->len; i++)
        if (i == 0 || is_roomier(g_array_index(passes, Architecture, i), best))
            best = g_array_index(passes, Architecture, i);
    return best;
}

unsigned architectures_parsed(const Architectures *architectures) {
    return parsed_pass(architectures).number;
}

static GArray *rising_numbers(const GArray *list) {
    GArray *numbers = g_array_new(false, false, sizeof(unsigned));
    for (guint i = 0; i < list->len; i++) {
        const unsigned number = g_array_index(list, Architecture, i).number;
        guint place = 0;
        while (place < numbers->len && g_array_index(numbers, unsigned, place) < number) place++;
        if (place == numbers->len || g_array_index(numbers, unsigned, place) != number)
            g_array_insert_val(numbers, place, number);
    }
    return numbers;
}

void architectures_define_macros(const Architectures *architectures, GStrvBuilder *flags) {
    const Architecture pass = parsed_pass(architectures);
    if (pass.number == 0) return;
    g_autoptr(GArray) passes = all_passes(architectures);
    g_autoptr(GArray) numbers = rising_numbers(passes);
    g_autoptr(GString) list = g_string_new("-D__CUDA_ARCH_LIST__");
    for (guint i = 0; i < numbers->len; i++)
        g_string_append_printf(list, "%c%u0", i == 0 ? '=' : ',', g_array_index(numbers, unsigned, i));
    g_autofree char *family = g_strdup_printf("-D__CUDA_ARCH_FAMILY_SPECIFIC__=%u0", pass.number);
    g_autofree char *chip = g_strdup_printf("-D__CUDA_ARCH_SPECIFIC__=%u0", pass.number);
    g_autofree char *features = g_strdup_printf("-D__CUDA_ARCH_FEAT_SM%u_ALL", pass.number);
    if (numbers->len > 1) g_strv_builder_add(flags, list->str);
    if (pass.features >= FEATURES_OF_FAMILY) g_strv_builder_add(flags, family);
    if (pass.features == FEATURES_OF_CHIP) g_strv_builder_add_many(flags, chip, features, NULL);
}

GArray *architectures_targets(const Architectures *architectures) {
    g_autoptr(GArray) assembled = g_array_copy(architectures->assembled);
    add_assembled(assembled, architectures->arch, architectures->code);
    return rising_numbers(assembled);
}

unsigned architectures_oldest_ptx(const Architectures *architectures) {
    g_autoptr(GArray) portable = g_array_copy(architectures->portable);
    add_portable(portable, architectures->code);
    // With no -code, -arch embeds PTX too: for sm_90a that of compute_90 as well, and for a list the newest.
    const GArray *arch = architectures->arch;
    if (arch->len && !architectures->code->len)
        g_array_append_val(portable, g_array_index(arch, Architecture, arch->len - 1));
    g_autoptr(GArray) numbers = rising_numbers(portable);
    return numbers->len ? g_array_index(numbers, unsigned, 0) : 0;
}
