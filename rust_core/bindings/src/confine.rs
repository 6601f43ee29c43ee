//! Taking rights away from this process, for good, before it runs a stranger's program.
//!
//! Landlock decides which files it may open. It does not cover a file's permissions or other processes' limits,
//! and only recent kernels let it cover sockets and signals. So seccomp allows just the system calls below.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::PathBuf;

use caps::CapSet;
use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr, make_bitflags,
    path_beneath_rules,
};
use libc::*;
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use seccompiler::SeccompCmpOp::{Eq, Le, MaskedEq, Ne};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter, SeccompRule,
};

type Result<T> = std::result::Result<T, Box<dyn Error>>;
/// For each system call, the rules of which one must match its arguments. With no rule, any arguments match.
type Calls = BTreeMap<c_long, Vec<SeccompRule>>;

/// The first version that can forbid emptying a file. It came with Linux 6.2.
const LANDLOCK: ABI = ABI::V3;

#[rustfmt::skip]
const ALLOWED: &[c_long] = &[
    // Files, as far as Landlock allows.
    SYS_openat, SYS_close, SYS_close_range, SYS_read, SYS_readv, SYS_pread64, SYS_preadv, SYS_preadv2, SYS_write,
    SYS_writev, SYS_pwrite64, SYS_pwritev, SYS_pwritev2, SYS_lseek, SYS_fstat, SYS_newfstatat, SYS_statx,
    SYS_statfs, SYS_fstatfs, SYS_faccessat, SYS_faccessat2, SYS_readlinkat, SYS_getdents64, SYS_getcwd, SYS_chdir,
    SYS_fchdir, SYS_mkdirat, SYS_unlinkat, SYS_renameat, SYS_renameat2, SYS_ftruncate, SYS_fsync,
    SYS_fdatasync, SYS_flock, SYS_umask, SYS_dup, SYS_dup3,
    // Pipes and pairs of sockets, and waiting for them.
    SYS_pipe2, SYS_sendto, SYS_sendmsg, SYS_recvfrom, SYS_recvmsg, SYS_shutdown, SYS_getsockname, SYS_getsockopt,
    SYS_setsockopt, SYS_ppoll, SYS_pselect6, SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait, SYS_eventfd2,
    // Memory.
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync, SYS_mincore, SYS_membarrier,
    // Threads and children. None can leave the process group, so one signal ends them all.
    SYS_clone, SYS_execve, SYS_exit, SYS_exit_group, SYS_wait4, SYS_waitid, SYS_futex, SYS_set_tid_address,
    SYS_set_robust_list, SYS_rseq, SYS_prctl, SYS_sched_yield, SYS_setresuid, SYS_setresgid,
    // Receiving signals, and time.
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigpending, SYS_rt_sigsuspend,
    SYS_rt_sigtimedwait, SYS_sigaltstack, SYS_restart_syscall, SYS_clock_gettime, SYS_clock_getres,
    SYS_clock_nanosleep, SYS_nanosleep, SYS_gettimeofday, SYS_getitimer, SYS_setitimer, SYS_timer_create,
    SYS_timer_settime, SYS_timer_delete, SYS_timerfd_create, SYS_timerfd_settime, SYS_times,
    // Asking about itself and the machine.
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getpgid, SYS_getuid, SYS_geteuid, SYS_getresuid, SYS_getgid,
    SYS_getegid, SYS_getresgid, SYS_getgroups, SYS_capget, SYS_getrusage, SYS_getpriority, SYS_sched_getaffinity,
    SYS_sched_getparam, SYS_sched_getscheduler, SYS_sched_get_priority_min, SYS_sched_get_priority_max, SYS_getcpu,
    SYS_uname, SYS_sysinfo, SYS_getrandom,
];

/// Older forms of the same calls, which newer processors never had.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const ALSO_ALLOWED: &[c_long] = &[
    SYS_open, SYS_creat, SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_getdents, SYS_mkdir, SYS_rmdir,
    SYS_unlink, SYS_rename, SYS_dup2, SYS_pipe, SYS_poll, SYS_select, SYS_epoll_create,
    SYS_epoll_wait, SYS_fork, SYS_vfork, SYS_arch_prctl, SYS_pause, SYS_alarm, SYS_time, SYS_getpgrp, SYS_getrlimit,
];
#[cfg(target_arch = "aarch64")]
const ALSO_ALLOWED: &[c_long] = &[];

/// From here on the calling thread, and all that it starts, can read only beneath `readable` and `writable`,
/// and write only beneath `writable`. It has no network, and can signal no process but this one.
#[pyfunction]
pub fn confine(readable: Vec<PathBuf>, writable: Vec<PathBuf>) -> PyResult<()> {
    limit_files(&readable, &writable)
        .map_err(|_| "this system has no Landlock, or one from before Linux 6.2".into())
        .and_then(|()| drop_capabilities())
        .and_then(|()| limit_calls())
        .map_err(|error| PyOSError::new_err(error.to_string()))
}

/// This also keeps the process from gaining rights by running a program, and from inspecting other processes.
fn limit_files(readable: &[PathBuf], writable: &[PathBuf]) -> Result<()> {
    let read = AccessFs::from_read(LANDLOCK);
    let write =
        make_bitflags!(AccessFs::{WriteFile | Truncate | MakeReg | MakeDir | RemoveFile | RemoveDir | Refer});
    Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_all(LANDLOCK))?
        .create()?
        .add_rules(path_beneath_rules(readable, read))?
        .add_rules(path_beneath_rules(writable, read | write))?
        .restrict_self()?;
    Ok(())
}

/// Root could otherwise raise its own limits.
fn drop_capabilities() -> Result<()> {
    for set in [CapSet::Effective, CapSet::Inheritable, CapSet::Permitted] {
        caps::clear(None, set)?;
    }
    Ok(())
}

fn limit_calls() -> Result<()> {
    let mut allowed: Calls = ALLOWED.iter().chain(ALSO_ALLOWED).map(|&call| (call, Vec::new())).collect();
    // Not the commands that have the kernel signal another process, or that change a file's attributes.
    let fcntl = [rule(1, Le, F_SETLKW as u64)?, rule(1, Eq, F_DUPFD_CLOEXEC as u64)?];
    let ioctl = [TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX].map(|one| rule(1, Eq, one as _));
    // One of a pair of datagram sockets could still send to any address.
    let pairs = [SOCK_STREAM, SOCK_SEQPACKET].map(|kind| rule(1, MaskedEq(0xf), kind as u64));
    allowed.extend([
        (SYS_fcntl, fcntl.into()),
        (SYS_ioctl, ioctl.into_iter().collect::<Result<_>>()?),
        (SYS_socketpair, pairs.into_iter().collect::<Result<_>>()?),
        (SYS_prlimit64, vec![rule(0, Eq, 0)?]),
    ]);
    // These get past the second filter, so that the first can say "not permitted", which people understand.
    let to_others = vec![rule(0, Ne, std::process::id().into())?];
    let refused =
        Calls::from([(SYS_socket, Vec::new()), (SYS_kill, to_others.clone()), (SYS_tgkill, to_others)]);
    allowed.extend(refused.keys().map(|&call| (call, Vec::new())));
    install(refused, SeccompAction::Errno(EPERM as u32), SeccompAction::Allow)?;
    // Told that a call does not exist, a language's runtime falls back on an older one.
    install(allowed, SeccompAction::Allow, SeccompAction::Errno(ENOSYS as u32))
}

fn rule(argument: u8, comparison: SeccompCmpOp, value: u64) -> Result<SeccompRule> {
    Ok(SeccompRule::new(vec![SeccompCondition::new(argument, SeccompCmpArgLen::Dword, comparison, value)?])?)
}

fn install(calls: Calls, on_match: SeccompAction, otherwise: SeccompAction) -> Result<()> {
    let filter = SeccompFilter::new(calls, otherwise, on_match, std::env::consts::ARCH.try_into()?)?;
    Ok(seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?)
}
