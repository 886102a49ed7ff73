"""Files that use a library which is not installed: complete on a stand-in, or if they need nothing of it."""

import pytest
from worker import found, parse
from workspace import BAD, KERNEL, MISSING, SIZED

C_USES = """#include <mpi.h>
    #include <nccl.h>
    #include <nvml.h>
    #include <mex.h>
    #include <openacc.h>
    void *queue(void) { return acc_get_cuda_stream(acc_async_sync); }
    void mexFunction(int nlhs, mxArray *plhs[], int nrhs, const mxArray *prhs[]) {
      if (!mxIsSingle(prhs[0])) mexErrMsgTxt("not single");
      plhs[0] = mxCreateNumericMatrix(mxGetM(prhs[0]), 1, mxSINGLE_CLASS, mxREAL);
    }
    int sum(float *data, cudaStream_t stream) {
      int rank; char host[MPI_MAX_PROCESSOR_NAME]; ncclUniqueId id; ncclComm_t comm; MPI_Request request;
      MPI_Comm_rank(MPI_COMM_WORLD, &rank); MPI_Get_processor_name(host, &rank);
      MPI_Ibcast(&id, sizeof id, MPI_BYTE, 0, MPI_COMM_WORLD, &request); MPI_Wait(&request, MPI_STATUS_IGNORE);
      ncclCommInitRank(&comm, 2, id, rank);
      return ncclAllReduce(data, data, 8, ncclFloat, ncclSum, comm, stream) != ncclSuccess || nvmlInit() != NVML_SUCCESS;
    }"""
CXX_USES = """#include <gflags/gflags.h>
    #include <glog/logging.h>
    #include <fmt/core.h>
    #include <helper_cuda.h>
    #include <opencv2/core/core.hpp>
    #include <helper_math.h>
    __global__ void shade(float4 *p) { *p += make_float4(normalize(make_float3(*p) * 2), clamp(p->w, 0.f, 1.f)); }
    DEFINE_string(path, "in.png", "the image");
    int main(int argc, char **argv) {
      gflags::ParseCommandLineFlags(&argc, &argv, true);
      cv::Mat image = cv::imread(FLAGS_path, cv::IMREAD_COLOR), grey(image.size(), CV_8UC1);
      if (image.empty()) LOG(FATAL) << "no image"; else CHECK_EQ(image.channels(), 3) << "not in colour";
      cv::normalize(image, image, cv::CommandLineParser(argc, argv, "").get<int>("low"), 255, cv::NORM_MINMAX, CV_8U, cv::noArray());
      fmt::print(stderr, "{}\\n", fmt::format("{} rows", image.rows));
      cv::cvtColor(image, grey, cv::COLOR_BGR2GRAY);
      checkCudaErrors(cudaMemset(grey.ptr<unsigned char>(0), image.at<cv::Vec3b>(0, 0)[1], grey.step * grey.rows));
    }"""


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    return tmp_path_factory.mktemp("headers")


@pytest.mark.parametrize("text, flags", [(C_USES, ["-xc"]), (C_USES, []), (CXX_USES, [])], ids=["c", "cuda", "c++"])
def test_common_uses_are_complete(project, cache, text, flags):
    project.write("a.cu", text)
    assert parse(project, "a.cu", *flags, cache=cache)["reason"] == ""


@pytest.mark.parametrize("text, words", [
    ("#include <nvml.h>\nint x = nvmlNothingKnown();", "a.cu:2: use of undeclared identifier 'nvmlNothingKnown'; header 'nvml.h' not found; install NVML's"),
    ("#include <nvml.h>\nint tile[TILE];", "-DTILE=VALUE"),
    ("#include <opencv2/core.hpp>\ncv::NothingKnown x;", "OpenCV"),
])
def test_the_reason_names_the_header_only_if_it_may_be_the_cause(project, cache, text, words):
    project.write("a.cu", text)
    reason = parse(project, "a.cu", cache=cache)["reason"]
    assert words in reason and "missing too" not in reason


@pytest.mark.parametrize("header, case, checks", [
    ("gtest/gtest.h", "TEST(Rows, AreReversed)", 'ASSERT_EQ(cudaMalloc(&data, 256), cudaSuccess) << "full"; EXPECT_NO_THROW(launch)'),
    ("boost/test/unit_test.hpp", "BOOST_AUTO_TEST_CASE(reverses)", "BOOST_REQUIRE(!cudaMalloc(&data, 256)); BOOST_CHECK_NO_THROW(launch)"),
    ("catch2/catch_all.hpp", 'TEST_CASE("reverses", "[gpu]")', 'REQUIRE(cudaMalloc(&data, 256) == cudaSuccess); SECTION("a") { CHECK_NOTHROW(launch); }'),
    ("catch2/catch_all.hpp", 'TEMPLATE_TEST_CASE("reverses", "", int, float)', "REQUIRE_FALSE(cudaMalloc(&data, 64 * sizeof(TestType))); launch"),
    ("doctest/doctest.h", 'TEST_CASE("reverses")', 'REQUIRE_EQ(cudaMalloc(&data, 256), cudaSuccess); SUBCASE("a") { launch; }'),
])
def test_the_body_of_a_unit_test_is_analysed(project, cache, header, case, checks):
    # By its whole path, as the real one may be installed.
    project.write("a.cu", f"""#include </cudalint-built-in/stand-in/{header}>
        #define launch (reverse<<<1, 64>>>(data))
        {KERNEL}{case} {{ int *data; {checks}; }}""")
    report = parse(project, "a.cu", cache=cache)
    assert report["reason"] == "" and MISSING in [rule for _, rule in found(report)]


def test_a_library_that_is_tested_for_stays_absent(project, cache):
    project.write("power.h", "#if __has_include(<gflags/gflags.h>)\n#define HAS_FLAGS\n#include <gflags/gflags.h>\n#endif\n")
    project.write("a.cu", '#include "power.h"\n#if !__has_include(<mpi-absent.h>) || __has_include(<mpi-ext.h>)\n#include <mpi.h>\n#endif\nMPI_Comm world;\n#ifdef HAS_FLAGS\n#error\n#endif\n')
    assert [parse(project, "a.cu", cache=each)["reason"] for each in (cache, False)] == ["", ""]


def test_a_flag_s_default_is_not_taken_for_its_value(project, cache):
    project.write("a.cu", '#include <gflags/gflags.h>\nDEFINE_int32(bytes, 0, "");\n' + SIZED.replace("BYTES", "FLAGS_bytes"))
    assert found(parse(project, "a.cu", cache=cache)) == []


@pytest.mark.parametrize("include", ["#include <gflags/gflags.h>", "#if 1\n#include <gflags/gflags.h>\n#endif"])
def test_the_project_s_own_copy_comes_first(project, include):
    project.write("vendor/gflags/gflags.h", "#undef BYTES\n#define BYTES 0\n")
    project.write("src/a.cu", f"#define BYTES 256\n{include}\n" + SIZED)
    assert [rule for _, _, rule in project.found("src")] == [MISSING]


@pytest.mark.parametrize("text, status", [
    ("#include <boost/absent.hpp>\nusing namespace boost;", "complete"),
    ("#include <GL/absent.h>\n#if 0\nGLuint unused;\n#endif", "complete"),
    ("#include <absent.h>", "partial"),
    ("#include <boost/absent.hpp>\nboost::any value;", "partial"),
    ("#include <boost/absent.hpp>\n#if BOOST_VERSION > 1\n#endif", "partial"),
    ("#include <boost/absent.hpp>\n#define NEW (BOOST_VERSION > 1)\n#if NEW\n#endif", "partial"),
    ("#include <GL/absent.h>\nstruct Window { GLuint buffer; int *pixels; };", "partial"),
    ("#include <GL/absent.h>\nstruct Window { GLaTypeWithARatherLongName_indeed buffer; int *pixels; };", "partial"),
])
def test_a_library_that_nothing_uses_is_not_missed(project, cache, text, status):
    project.write("a.cu", f"{text}\n{BAD}")
    report = parse(project, "a.cu", cache=cache)
    assert report["status"] == status and [rule for _, rule in found(report)] == [MISSING]
