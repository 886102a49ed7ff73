// MATLAB's interface for extensions: numeric arrays, structures, cells and errors.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#ifdef __cplusplus
extern "C" {
#endif

typedef struct mxArray_tag mxArray;
typedef size_t mwSize, mwIndex;
typedef ptrdiff_t mwSignedIndex;
typedef int8_t int8_T;
typedef uint8_t uint8_T;
typedef int16_t int16_T;
typedef uint16_t uint16_T;
typedef int32_t int32_T;
typedef uint32_t uint32_T;
typedef int64_t int64_T;
typedef uint64_t uint64_T;
typedef float real32_T;
typedef double real64_T, real_T;
typedef bool mxLogical;
typedef enum { mxREAL, mxCOMPLEX } mxComplexity;
typedef enum {
    mxUNKNOWN_CLASS,
    mxCELL_CLASS,
    mxSTRUCT_CLASS,
    mxLOGICAL_CLASS,
    mxCHAR_CLASS,
    mxVOID_CLASS,
    mxDOUBLE_CLASS,
    mxSINGLE_CLASS,
    mxINT8_CLASS,
    mxUINT8_CLASS,
    mxINT16_CLASS,
    mxUINT16_CLASS,
    mxINT32_CLASS,
    mxUINT32_CLASS,
    mxINT64_CLASS,
    mxUINT64_CLASS
} mxClassID;

void mexFunction(int nlhs, mxArray *plhs[], int nrhs, const mxArray *prhs[]);
__attribute__((noreturn)) void mexErrMsgTxt(const char *), mexErrMsgIdAndTxt(const char *, const char *, ...);
void mexWarnMsgTxt(const char *), mexWarnMsgIdAndTxt(const char *, const char *, ...), mexLock(void),
    mexUnlock(void);
int mexPrintf(const char *, ...), mexEvalString(const char *), mexAtExit(void (*)(void)),
    mexCallMATLAB(int, mxArray *[], int, mxArray *[], const char *);

void *mxMalloc(size_t), *mxCalloc(size_t, size_t), mxFree(void *), mxDestroyArray(mxArray *);
mxArray *mxCreateDoubleScalar(double), *mxCreateLogicalScalar(bool), *mxCreateString(const char *),
    *mxCreateDoubleMatrix(mwSize, mwSize, mxComplexity),
    *mxCreateNumericMatrix(mwSize, mwSize, mxClassID, mxComplexity),
    *mxCreateNumericArray(mwSize, const mwSize *, mxClassID, mxComplexity),
    *mxCreateCellMatrix(mwSize, mwSize), *mxCreateStructMatrix(mwSize, mwSize, int, const char **),
    *mxDuplicateArray(const mxArray *), *mxGetField(const mxArray *, mwIndex, const char *),
    *mxGetFieldByNumber(const mxArray *, mwIndex, int), *mxGetCell(const mxArray *, mwIndex);
void mxSetField(mxArray *, mwIndex, const char *, mxArray *),
    mxSetFieldByNumber(mxArray *, mwIndex, int, mxArray *), mxSetCell(mxArray *, mwIndex, mxArray *),
    *mxGetData(const mxArray *), *mxGetImagData(const mxArray *);
double *mxGetPr(const mxArray *), *mxGetPi(const mxArray *), mxGetScalar(const mxArray *);
size_t mxGetM(const mxArray *), mxGetN(const mxArray *), mxGetNumberOfElements(const mxArray *),
    mxGetNumberOfDimensions(const mxArray *), mxGetElementSize(const mxArray *);
const mwSize *mxGetDimensions(const mxArray *);
mxClassID mxGetClassID(const mxArray *);
char *mxArrayToString(const mxArray *);
const char *mxGetFieldNameByNumber(const mxArray *, int);
int mxGetString(const mxArray *, char *, mwSize), mxGetNumberOfFields(const mxArray *);
bool mxIsNumeric(const mxArray *), mxIsComplex(const mxArray *), mxIsDouble(const mxArray *),
    mxIsSingle(const mxArray *), mxIsInt32(const mxArray *), mxIsUint8(const mxArray *),
    mxIsUint32(const mxArray *), mxIsLogical(const mxArray *), mxIsChar(const mxArray *),
    mxIsStruct(const mxArray *), mxIsCell(const mxArray *), mxIsEmpty(const mxArray *),
    mxIsSparse(const mxArray *), mxIsScalar(const mxArray *), mxIsClass(const mxArray *, const char *);

#ifdef __cplusplus
}
#endif
