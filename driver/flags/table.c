#include "driver/flags/table.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

static const Flag flags[] = {
    {"-I --include-path --include-directory", VALUE_ATTACHED, FLAG_FOLDER, "-I"},
    {"-isystem --system-include", VALUE_ATTACHED, FLAG_FOLDER, "-isystem"},
    {"-iquote", VALUE_ATTACHED, FLAG_FOLDER, "-iquote"},
    {"-idirafter", VALUE_ATTACHED, FLAG_FOLDER, "-idirafter"},
    {"-include --include --pre-include", VALUE_ATTACHED, FLAG_HEADER, "-include"},
    {"-imacros", VALUE_ATTACHED, FLAG_HEADER, "-imacros"},
    {"-D --define-macro", VALUE_ATTACHED, FLAG_MACRO, "-D"},
    {"-U --undefine-macro", VALUE_ATTACHED, FLAG_MACRO, "-U"},
    {"-std --std", VALUE_APART, FLAG_STANDARD, NULL},
    {"-x --x", VALUE_ATTACHED, FLAG_LANGUAGE, NULL},
    {"-arch --gpu-architecture", VALUE_APART, FLAG_ARCH, NULL},
    {"-code --gpu-code", VALUE_APART, FLAG_CODE, NULL},
    {"-gencode --generate-code", VALUE_APART, FLAG_ARCH_AND_CODE, NULL},
    {"--cuda-gpu-arch --offload-arch", VALUE_APART, FLAG_OFFLOAD_ARCH, NULL},
    {"-rdc --relocatable-device-code", VALUE_APART, FLAG_RELOCATABLE, NULL},
    {"-fgpu-rdc -fcuda-rdc -dlto --dlink-time-opt -lto --lto", VALUE_NONE, FLAG_RELOCATABLE, NULL},
    {"-default-stream --default-stream -fgpu-default-stream", VALUE_APART, FLAG_STREAM, NULL},
    {"--cuda-path", VALUE_APART, FLAG_TOOLKIT, NULL},

    {"-extended-lambda --extended-lambda -expt-extended-lambda --expt-extended-lambda", VALUE_NONE,
     FLAG_FEATURE, "-D__CUDACC_EXTENDED_LAMBDA__"},
    {"-expt-relaxed-constexpr --expt-relaxed-constexpr", VALUE_NONE, FLAG_FEATURE,
     "-D__CUDACC_RELAXED_CONSTEXPR__"},
    {"-G --device-debug", VALUE_NONE, FLAG_FEATURE, "-D__CUDACC_DEBUG__"},
    {"-ewp --extensible-whole-program", VALUE_NONE, FLAG_FEATURE, "-D__CUDACC_EWP__"},

    {"-funsigned-char -fsigned-char -pthread", VALUE_NONE, FLAG_HOST_SWITCH, NULL},
#ifdef __x86_64__
    {"-msse3 -mssse3 -msse4 -msse4.1 -msse4.2 -mpopcnt -mbmi -mbmi2 -mf16c -mfma -mavx -mavx2 -mavx512f "
     "-mavx512bw -mavx512cd -mavx512dq -mavx512vl -march=x86-64-v2 -march=x86-64-v3 -march=x86-64-v4",
     VALUE_NONE, FLAG_HOST_SWITCH, NULL},
#endif
    {"-fopenmp -qopenmp", VALUE_NONE, FLAG_HOST_SWITCH, "-D_OPENMP=201511 -pthread"},
    {"-fno-openmp", VALUE_NONE, FLAG_HOST_SWITCH, "-U_OPENMP"},
    {"-ffast-math", VALUE_NONE, FLAG_HOST_SWITCH, "-D__FAST_MATH__"},
    {"-fno-exceptions -noeh --no-exceptions", VALUE_NONE, FLAG_HOST_SWITCH, "-fno-exceptions"},
    {"-fexceptions -fno-rtti -frtti", VALUE_NONE, FLAG_HOST_SWITCH, NULL},
    {"-O --optimize", VALUE_FOR_NVCC, FLAG_OPTIMIZE, NULL},
    {"-ftemplate-depth --ftemplate-depth", VALUE_APART, FLAG_TEMPLATE_DEPTH, NULL},

    {"-Wp,", VALUE_ATTACHED, FLAG_PREPROCESSOR_FLAGS, NULL},
    {"-Xpreprocessor", VALUE_APART, FLAG_PREPROCESSOR_FLAGS, NULL},
    {"-Xcompiler --compiler-options", VALUE_APART, FLAG_HOST_FLAGS, NULL},
    {"-optf --options-file", VALUE_APART, FLAG_OPTIONS_FILE, NULL},

    {"-o --output-file", VALUE_ATTACHED, FLAG_OUTPUT, NULL},
    {"-odir --output-directory", VALUE_APART, FLAG_OUTPUT_FOLDER, NULL},
    {"-c --compile -dw --device-w", VALUE_NONE, FLAG_PHASE, ".o"},
    {"-dc --device-c", VALUE_NONE, FLAG_DEVICE_OBJECT, ".o"},
    {"-ptx --ptx", VALUE_NONE, FLAG_PHASE, ".ptx"},
    {"-cubin --cubin", VALUE_NONE, FLAG_PHASE, ".cubin"},
    {"-fatbin --fatbin", VALUE_NONE, FLAG_PHASE, ".fatbin"},
    {"-optix-ir --optix-ir", VALUE_NONE, FLAG_PHASE, ".optixir"},
    {"-ltoir --ltoir", VALUE_NONE, FLAG_PHASE, ".ltoir"},
    {"-cuda --cuda", VALUE_NONE, FLAG_PHASE, ".cu.cpp.ii"},
    {"-lib --lib", VALUE_NONE, FLAG_LINK, "a.a"},
    {"-dlink --device-link", VALUE_NONE, FLAG_LINK, "a_dlink.o"},
    {"-fsyntax-only", VALUE_NONE, FLAG_NO_OUTPUT, NULL},
    {"-S", VALUE_NONE, FLAG_PHASE, ".s"},
    {"-E --preprocess -M --generate-dependencies -MM --generate-nonsystem-dependencies -V --version -h "
     "--help "
     "-dryrun --dryrun -### -clean --clean-targets -code-ls --list-gpu-code -arch-ls --list-gpu-arch",
     VALUE_NONE, FLAG_NO_COMPILE, NULL},

    {"-objtemp -openmp", VALUE_NONE, FLAG_IGNORED, NULL}, // Not -o.
    {"-Werror", VALUE_FOR_NVCC, FLAG_IGNORED, NULL},
    {"-MF --dependency-output -MT --dependency-target-name -MQ -MJ -l --library -L --library-path "
     "-ccbin --compiler-bindir -arbin --archiver-binary -cudart --cudart -cudadevrt --cudadevrt "
     "-ldir --libdevice-directory -target-dir --target-directory -opt-info --optimization-info "
     "-Ofc --Ofast-compile -dopt --dopt -ftemplate-backtrace-limit --ftemplate-backtrace-limit "
     "-m --machine -Xlinker --linker-options -Xarchive --archive-options "
     "-Xptxas --ptxas-options -Xnvlink --nvlink-options -Xfatbin -Xcudafe -Xcicc -t --threads "
     "-split-compile --split-compile -split-compile-extended --split-compile-extended "
     "-fdevice-time-trace --fdevice-time-trace -keep-dir --keep-dir -time --time -run-args --run-args "
     "-e --entries -maxrregcount --maxrregcount --Werror -frandom-seed --frandom-seed "
     "-ftz --ftz -prec-div --prec-div -prec-sqrt --prec-sqrt -fmad --fmad -sanitize --sanitize "
     "-diag-error --diag-error -diag-suppress --diag-suppress -diag-warn --diag-warn -hls "
     "--host-linker-script "
     "-brief-diag --brief-diagnostics -jtd --jump-table-density -compress-mode --compress-mode "
     "-Xclang -mllvm -Xcuda-ptxas -Xcuda-fatbinary -Xassembler -target -isysroot --sysroot -include-pch",
     VALUE_APART, FLAG_IGNORED, NULL},
};

static bool matches(const Flag *flag, const char *argument, bool attached, const char **value) {
    for (const char *name = flag->names; *name;) {
        size_t length = strcspn(name, " ");
        if (strncmp(name, argument, length) == 0) {
            const char *rest = argument + length;
            bool is_long = name[1] == '-';
            *value = *rest ? rest + (*rest == '=') : NULL;
            if (!*rest || (*rest == '=' && flag->value != VALUE_NONE)) return true;
            if (attached && flag->value >= VALUE_ATTACHED && !is_long) return true;
        }
        name += length + (name[length] == ' ');
    }
    return false;
}

const Flag *flag_find(const char *argument, const char **value) {
    // Whole names go first, so that -odir is not -o with the value "dir".
    for (int attached = false; attached <= true; attached++)
        for (size_t i = 0; i < G_N_ELEMENTS(flags); i++)
            if (matches(&flags[i], argument, attached, value)) return &flags[i];
    return NULL;
}
