// The translation of compilers' command lines. What is expected of nvcc's is what `nvcc --dryrun` shows.
#include "tests/unit/unit.h"

#include "driver/flags/command.h"
#include "driver/flags/words.h"

#include <glib/gstdio.h>

static CompileCommand *translate_in(const char *directory, const char *line, GError **error) {
    g_auto(GStrv) argv = NULL;
    assert_true(g_shell_parse_argv(line, NULL, &argv, NULL));
    g_autoptr(CompileCommand) command = command_new();
    return command_add_invocation(command, (const char *const *)argv, directory, error)
               ? g_steal_pointer(&command)
               : NULL;
}

static CompileCommand *translate(const char *line) {
    CompileCommand *command = translate_in("/b", line, NULL);
    assert_non_null(command);
    return command;
}

static void assert_joined(const GPtrArray *words, const char *expected) {
    g_autoptr(GString) joined = g_string_new(NULL);
    for (guint i = 0; i < words->len; i++)
        g_string_append_printf(joined, "%s%s", i ? "|" : "", (char *)words->pdata[i]);
    assert_string_equal(joined->str, expected);
}

TEST(flags_that_matter_to_the_parse) {
    static const char *const cases[][2] = {
        {"nvcc -Ia -I b -I=/c --include-path d,e", "-I/b/a|-I/b/b|-I/c|-I/b/d|-I/b/e"},
        {"nvcc -isystem=/x --system-include /y '-I\"/a b\",/c'", "-isystem/x|-isystem/y|-I/a b|-I/c"},
        {"nvcc -DA=1,B=2 -D C -UD '-DE=1\\,2' '-DF=\"x,y\"'", "-DA=1|-DB=2|-DC|-UD|-DE=1,2|-DF=\"x,y\""},
        {"clang++ '-DF(a,b)=a' -Ia,b -iquote q", "-DF(a,b)=a|-I/b/a,b|-iquote/b/q"},
        {"nvcc -Xcompiler '-DG=1 -DH,-fPIC,-DI' '-Xcompiler=\"-DJ,K\"'", "-DG=1|-DH|-DI|-DJ,K"},
        {"nvcc -std c++14 --std=c++20 -Xcompiler -std=c11", "-std=c++14|-std=c++20"},
        {"nvcc -rdc=false -rdc true --extended-lambda", "-D__CUDACC_RDC__|-D__CUDACC_EXTENDED_LAMBDA__"},
        {"nvcc -include found_by_search.h", "-includefound_by_search.h"},
        {"nvcc -Xptxas -DNO -Xlinker -Iinterp -Werror all-warnings -O3 -lineinfo -unheard-of", ""},
        {"clang++ -Werror -DA -Xclang -include-pch -Xclang x.pch", "-DA"},
        {"cudalint ccache compiler_check=content /opt/bin/nvcc -DA,B", "-DA|-DB"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(CompileCommand) command = translate(cases[i][0]);
        assert_joined(command->flags, cases[i][1]);
    }
}

TEST(sources_are_told_from_values) {
    static const char *const cases[][2] = {
        {"nvcc a.cu /b.cu c.cpp d.o -o e.cu -MT f.cu", "/b/a.cu|/b.cu"},
        {"nvcc -Werror all-warnings a.cpp -x cu -ccbin g++ lib.a", "/b/a.cpp"},
        {"clang++ -xcuda a.cc", "/b/a.cc"},
        {"clang++ a.cc -x cuda b.cc -x none c.cc d.cu", "/b/b.cc|/b/d.cu"},
        {"env A=1 /opt/nvcc a.cc -x cu -Xcompiler -xHost,b.cu", "/b/a.cc"},
        {"nvcc -x c++ a.cu", ""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(CompileCommand) command = translate(cases[i][0]);
        assert_joined(command->sources, cases[i][1]);
    }
}

TEST(architectures) {
    static const struct {
        const char *line;
        unsigned arch;
    } cases[] = {
        {"nvcc", 0},
        {"nvcc -arch=native", 0},
        {"nvcc -arch sm_90a", 90},
        {"nvcc -gencode arch=compute_90,code=sm_90 -gencode arch=compute_120,code=sm_120", 90},
        {"clang++ --offload-arch=sm_120", 120},
        {"nvcc --generate-code=arch=compute_75,code=[compute_75,sm_75] -gencode arch=compute_89,code=sm_89",
         89},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(CompileCommand) command = translate(cases[i].line);
        assert_int_equal(architectures_parsed(command->architectures), cases[i].arch);
    }
}

TEST(targets_are_the_real_architectures) {
    static const char *const cases[][2] = {
        {"nvcc", ""},
        {"nvcc -arch=sm_80 -arch=sm_86", " 86"},
        {"nvcc -arch=compute_75 -code=sm_86,sm_80 -code compute_75", " 80 86"},
        {"nvcc -arch=sm_80 -gencode code=[sm_89,compute_86],arch=compute_86", " 80 89"},
        {"nvcc -gencode arch=compute_90,code=compute_90 -gencode arch=compute_75,code=sm_75", " 75 90"},
        {"clang++ --offload-arch=sm_90a,sm_75 --cuda-gpu-arch=sm_75", " 75 90"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(CompileCommand) command = translate(cases[i][0]);
        g_autoptr(GArray) targets = architectures_targets(command->architectures);
        g_autoptr(GString) text = g_string_new(NULL);
        for (guint j = 0; j < targets->len; j++)
            g_string_append_printf(text, " %u", g_array_index(targets, unsigned, j));
        assert_string_equal(text->str, cases[i][1]);
    }
}

TEST(commands_in_a_database) {
    static const char *const cases[][2] = {
        {"cc -I/o'neil/a -I/o'neil/b -DA=it's #", "cc|-I/o'neil/a|-I/o'neil/b|-DA=it's|#"},
        {"cc '-DA=(1 - 1)' -DB='x y' -I'a b' 'lone", "cc|-DA=(1 - 1)|-DB=x y|-Ia b|'lone"},
        {"cc -DA=\\\"x\\\" \"a 'b\" c\\ d", "cc|-DA=\"x\"|a 'b|c d"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(GStrv) words = split_database_command(cases[i][0]);
        g_autofree char *joined = g_strjoinv("|", words);
        assert_string_equal(joined, cases[i][1]);
    }
}

TEST(default_stream) {
    g_autoptr(CompileCommand) by_flag = translate("nvcc --default-stream per-thread");
    g_autoptr(CompileCommand) by_macro = translate("nvcc -DCUDA_API_PER_THREAD_DEFAULT_STREAM=1");
    g_autoptr(CompileCommand) legacy = translate("nvcc -default-stream=legacy");
    assert_true(command_has_per_thread_stream(by_flag) && command_has_per_thread_stream(by_macro) &&
                !command_has_per_thread_stream(legacy));
}

TEST(options_files) {
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autofree char *path = g_build_filename(folder, "o.rsp", NULL);
    g_file_set_contents(path, "\xEF\xBB\xBF-I\"/a b\" -I/it's\r\n-DW=\"p q\" -DY=1\\\\,2 -DU=a,b", -1, NULL);
    g_autoptr(CompileCommand) command = translate_in(folder, "nvcc -DA --options-file o.rsp -DZ", NULL);
    assert_joined(command->flags, "-DA|-I/a b|-I/it's|-DW=p q|-DY=1,2|-DU=a|-Db|-DZ");

    g_file_set_contents(path, "-optf o.rsp -optf o.rsp", -1, NULL);
    g_autoptr(GError) error = NULL;
    assert_null(translate_in(folder, "nvcc -optf o.rsp", &error));
    assert_non_null(strstr(error->message, "name itself"));
    g_remove(path);
    g_remove(folder);
}

int main(void) {
    g_unsetenv("NVCC_PREPEND_FLAGS");
    g_unsetenv("NVCC_APPEND_FLAGS");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flags_that_matter_to_the_parse),
        cmocka_unit_test(sources_are_told_from_values),
        cmocka_unit_test(architectures),
        cmocka_unit_test(targets_are_the_real_architectures),
        cmocka_unit_test(commands_in_a_database),
        cmocka_unit_test(default_stream),
        cmocka_unit_test(options_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
