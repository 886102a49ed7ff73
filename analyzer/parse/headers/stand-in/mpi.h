// The most used part of MPI's C interface. Where the standard leaves a choice, it is Open MPI's.
#pragma once
#include <stddef.h>
#ifdef __cplusplus
extern "C" {
#endif

#define MPI_VERSION 3
#define MPI_SUBVERSION 1

typedef struct __mpi_comm *MPI_Comm;
typedef struct __mpi_datatype *MPI_Datatype;
typedef struct __mpi_errhandler *MPI_Errhandler;
typedef struct __mpi_file *MPI_File;
typedef struct __mpi_group *MPI_Group;
typedef struct __mpi_info *MPI_Info;
typedef struct __mpi_op *MPI_Op;
typedef struct __mpi_request *MPI_Request;
typedef struct __mpi_win *MPI_Win;
typedef ptrdiff_t MPI_Aint;
typedef long long MPI_Offset, MPI_Count;
typedef int MPI_Fint;
typedef struct {
    int MPI_SOURCE, MPI_TAG, MPI_ERROR, __cancelled;
    size_t __count;
} MPI_Status;
typedef void MPI_User_function(void *in, void *in_out, int *count, MPI_Datatype *type);

#define MPI_SUCCESS 0
#define MPI_MAX_PROCESSOR_NAME 256
#define MPI_MAX_ERROR_STRING 256
#define MPI_MAX_LIBRARY_VERSION_STRING 256
#define MPI_IN_PLACE ((void *)1)
#define MPI_STATUS_IGNORE ((MPI_Status *)0)
#define MPI_STATUSES_IGNORE ((MPI_Status *)0)
enum { MPI_THREAD_SINGLE, MPI_THREAD_FUNNELED, MPI_THREAD_SERIALIZED, MPI_THREAD_MULTIPLE };
extern const int MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_PROC_NULL, MPI_ROOT, MPI_UNDEFINED, MPI_COMM_TYPE_SHARED,
    MPI_ORDER_C, MPI_ORDER_FORTRAN, MPI_MODE_CREATE, MPI_MODE_RDONLY, MPI_MODE_WRONLY, MPI_MODE_RDWR,
    MPI_SEEK_SET, MPI_ERR_OTHER, MPI_IDENT, MPI_CONGRUENT;
extern const MPI_Comm MPI_COMM_WORLD, MPI_COMM_SELF, MPI_COMM_NULL;
extern const MPI_Errhandler MPI_ERRORS_RETURN, MPI_ERRORS_ARE_FATAL;
extern const MPI_Group MPI_GROUP_NULL, MPI_GROUP_EMPTY;
extern const MPI_Info MPI_INFO_NULL;
extern const MPI_Request MPI_REQUEST_NULL;
extern const MPI_Op MPI_SUM, MPI_PROD, MPI_MAX, MPI_MIN, MPI_MAXLOC, MPI_MINLOC, MPI_LAND, MPI_LOR, MPI_BAND,
    MPI_BOR, MPI_BXOR, MPI_REPLACE, MPI_OP_NULL;
extern const MPI_Datatype MPI_DATATYPE_NULL, MPI_BYTE, MPI_PACKED, MPI_CHAR, MPI_SIGNED_CHAR,
    MPI_UNSIGNED_CHAR, MPI_SHORT, MPI_UNSIGNED_SHORT, MPI_INT, MPI_UNSIGNED, MPI_LONG, MPI_UNSIGNED_LONG,
    MPI_LONG_LONG, MPI_LONG_LONG_INT, MPI_UNSIGNED_LONG_LONG, MPI_FLOAT, MPI_DOUBLE, MPI_LONG_DOUBLE,
    MPI_INT8_T, MPI_INT16_T, MPI_INT32_T, MPI_INT64_T, MPI_UINT8_T, MPI_UINT16_T, MPI_UINT32_T, MPI_UINT64_T,
    MPI_C_BOOL, MPI_CXX_BOOL, MPI_C_COMPLEX, MPI_C_FLOAT_COMPLEX, MPI_C_DOUBLE_COMPLEX, MPI_CXX_FLOAT_COMPLEX,
    MPI_CXX_DOUBLE_COMPLEX, MPI_COMPLEX, MPI_DOUBLE_COMPLEX, MPI_INTEGER, MPI_REAL, MPI_REAL8,
    MPI_DOUBLE_PRECISION, MPI_2INT, MPI_FLOAT_INT, MPI_DOUBLE_INT, MPI_LONG_INT, MPI_AINT;

int MPI_Init(int *, char ***), MPI_Init_thread(int *, char ***, int, int *), MPI_Initialized(int *),
    MPI_Query_thread(int *), MPI_Finalize(void), MPI_Finalized(int *), MPI_Abort(MPI_Comm, int),
    MPI_Get_processor_name(char *, int *), MPI_Get_version(int *, int *),
    MPI_Get_library_version(char *, int *), MPI_Error_string(int, char *, int *), MPI_Error_class(int, int *),
    MPI_Alloc_mem(MPI_Aint, MPI_Info, void *), MPI_Free_mem(void *), MPI_Info_create(MPI_Info *),
    MPI_Info_set(MPI_Info, const char *, const char *), MPI_Info_free(MPI_Info *);
double MPI_Wtime(void), MPI_Wtick(void);

// Communicators.
int MPI_Comm_rank(MPI_Comm, int *), MPI_Comm_size(MPI_Comm, int *), MPI_Comm_dup(MPI_Comm, MPI_Comm *),
    MPI_Comm_split(MPI_Comm, int, int, MPI_Comm *),
    MPI_Comm_split_type(MPI_Comm, int, int, MPI_Info, MPI_Comm *),
    MPI_Comm_create(MPI_Comm, MPI_Group, MPI_Comm *), MPI_Comm_compare(MPI_Comm, MPI_Comm, int *),
    MPI_Comm_free(MPI_Comm *), MPI_Comm_set_errhandler(MPI_Comm, MPI_Errhandler),
    MPI_Comm_group(MPI_Comm, MPI_Group *), MPI_Group_incl(MPI_Group, int, const int *, MPI_Group *),
    MPI_Group_free(MPI_Group *), MPI_Group_translate_ranks(MPI_Group, int, const int *, MPI_Group, int *),
    MPI_Dims_create(int, int, int *),
    MPI_Cart_create(MPI_Comm, int, const int *, const int *, int, MPI_Comm *),
    MPI_Cart_coords(MPI_Comm, int, int, int *), MPI_Cart_rank(MPI_Comm, const int *, int *),
    MPI_Cart_shift(MPI_Comm, int, int, int *, int *), MPI_Cart_get(MPI_Comm, int, int *, int *, int *),
    MPI_Cart_sub(MPI_Comm, const int *, MPI_Comm *);
MPI_Comm MPI_Comm_f2c(MPI_Fint);
MPI_Fint MPI_Comm_c2f(MPI_Comm);

// Messages. A collective call that doesn't block has a request as one more argument.
#define __MPI_IN const void *, int, MPI_Datatype
#define __MPI_OUT void *, int, MPI_Datatype
#define __MPI_PARTS const int *, const int *, MPI_Datatype
#define __MPI_PEER int, int, MPI_Comm
#define __MPI_REDUCTION const void *, void *, int, MPI_Datatype, MPI_Op
#define __MPI_COLLECTIVE(name, started, ...) int name(__VA_ARGS__), started(__VA_ARGS__, MPI_Request *);
int MPI_Send(__MPI_IN, __MPI_PEER), MPI_Ssend(__MPI_IN, __MPI_PEER),
    MPI_Recv(__MPI_OUT, __MPI_PEER, MPI_Status *), MPI_Isend(__MPI_IN, __MPI_PEER, MPI_Request *),
    MPI_Issend(__MPI_IN, __MPI_PEER, MPI_Request *), MPI_Irecv(__MPI_OUT, __MPI_PEER, MPI_Request *),
    MPI_Send_init(__MPI_IN, __MPI_PEER, MPI_Request *), MPI_Recv_init(__MPI_OUT, __MPI_PEER, MPI_Request *),
    MPI_Sendrecv(__MPI_IN, int, int, __MPI_OUT, __MPI_PEER, MPI_Status *),
    MPI_Sendrecv_replace(__MPI_OUT, int, int, __MPI_PEER, MPI_Status *), MPI_Probe(__MPI_PEER, MPI_Status *),
    MPI_Iprobe(__MPI_PEER, int *, MPI_Status *), MPI_Get_count(const MPI_Status *, MPI_Datatype, int *);
int MPI_Start(MPI_Request *), MPI_Startall(int, MPI_Request *), MPI_Cancel(MPI_Request *),
    MPI_Request_free(MPI_Request *), MPI_Wait(MPI_Request *, MPI_Status *),
    MPI_Waitall(int, MPI_Request *, MPI_Status *), MPI_Waitany(int, MPI_Request *, int *, MPI_Status *),
    MPI_Waitsome(int, MPI_Request *, int *, int *, MPI_Status *),
    MPI_Test(MPI_Request *, int *, MPI_Status *), MPI_Testall(int, MPI_Request *, int *, MPI_Status *),
    MPI_Testany(int, MPI_Request *, int *, int *, MPI_Status *);
__MPI_COLLECTIVE(MPI_Barrier, MPI_Ibarrier, MPI_Comm)
__MPI_COLLECTIVE(MPI_Bcast, MPI_Ibcast, __MPI_OUT, int, MPI_Comm)
__MPI_COLLECTIVE(MPI_Reduce, MPI_Ireduce, __MPI_REDUCTION, int, MPI_Comm)
__MPI_COLLECTIVE(MPI_Allreduce, MPI_Iallreduce, __MPI_REDUCTION, MPI_Comm)
__MPI_COLLECTIVE(MPI_Scan, MPI_Iscan, __MPI_REDUCTION, MPI_Comm)
__MPI_COLLECTIVE(MPI_Exscan, MPI_Iexscan, __MPI_REDUCTION, MPI_Comm)
__MPI_COLLECTIVE(MPI_Reduce_scatter, MPI_Ireduce_scatter, const void *, void *, const int *, MPI_Datatype,
                 MPI_Op, MPI_Comm)
__MPI_COLLECTIVE(MPI_Gather, MPI_Igather, __MPI_IN, __MPI_OUT, int, MPI_Comm)
__MPI_COLLECTIVE(MPI_Gatherv, MPI_Igatherv, __MPI_IN, void *, __MPI_PARTS, int, MPI_Comm)
__MPI_COLLECTIVE(MPI_Scatter, MPI_Iscatter, __MPI_IN, __MPI_OUT, int, MPI_Comm)
__MPI_COLLECTIVE(MPI_Scatterv, MPI_Iscatterv, const void *, __MPI_PARTS, __MPI_OUT, int, MPI_Comm)
__MPI_COLLECTIVE(MPI_Allgather, MPI_Iallgather, __MPI_IN, __MPI_OUT, MPI_Comm)
__MPI_COLLECTIVE(MPI_Allgatherv, MPI_Iallgatherv, __MPI_IN, void *, __MPI_PARTS, MPI_Comm)
__MPI_COLLECTIVE(MPI_Alltoall, MPI_Ialltoall, __MPI_IN, __MPI_OUT, MPI_Comm)
__MPI_COLLECTIVE(MPI_Alltoallv, MPI_Ialltoallv, const void *, __MPI_PARTS, void *, __MPI_PARTS, MPI_Comm)

// Types and operations of the user's.
int MPI_Type_size(MPI_Datatype, int *), MPI_Type_commit(MPI_Datatype *), MPI_Type_free(MPI_Datatype *),
    MPI_Type_contiguous(int, MPI_Datatype, MPI_Datatype *),
    MPI_Type_vector(int, int, int, MPI_Datatype, MPI_Datatype *),
    MPI_Type_indexed(int, __MPI_PARTS, MPI_Datatype *),
    MPI_Type_create_struct(int, const int *, const MPI_Aint *, const MPI_Datatype *, MPI_Datatype *),
    MPI_Type_create_subarray(int, const int *, const int *, const int *, int, MPI_Datatype, MPI_Datatype *),
    MPI_Type_create_resized(MPI_Datatype, MPI_Aint, MPI_Aint, MPI_Datatype *),
    MPI_Get_address(const void *, MPI_Aint *), MPI_Op_create(MPI_User_function *, int, MPI_Op *),
    MPI_Op_free(MPI_Op *);

// Windows and files.
int MPI_Win_create(void *, MPI_Aint, int, MPI_Info, MPI_Comm, MPI_Win *), MPI_Win_fence(int, MPI_Win),
    MPI_Win_free(MPI_Win *), MPI_Put(__MPI_IN, int, MPI_Aint, int, MPI_Datatype, MPI_Win),
    MPI_Get(__MPI_OUT, int, MPI_Aint, int, MPI_Datatype, MPI_Win);
int MPI_File_open(MPI_Comm, const char *, int, MPI_Info, MPI_File *), MPI_File_close(MPI_File *),
    MPI_File_get_size(MPI_File, MPI_Offset *), MPI_File_seek(MPI_File, MPI_Offset, int),
    MPI_File_set_view(MPI_File, MPI_Offset, MPI_Datatype, MPI_Datatype, const char *, MPI_Info);
#define __MPI_FILE(verb, Buffer) \
    int MPI_File_##verb(MPI_File, Buffer, MPI_Status *), \
        MPI_File_##verb##_all(MPI_File, Buffer, MPI_Status *), \
        MPI_File_##verb##_at(MPI_File, MPI_Offset, Buffer, MPI_Status *), \
        MPI_File_##verb##_at_all(MPI_File, MPI_Offset, Buffer, MPI_Status *);
__MPI_FILE(read, __MPI_OUT)
__MPI_FILE(write, __MPI_IN)

#ifdef __cplusplus
}
#endif
