//! An engine and all that it starts. The system ends them however the runner ends, and Ctrl-C reaches only the runner.

pub use system::ProcessGroup;

#[cfg(unix)]
mod system {
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, Stdio};

    pub struct ProcessGroup {
        /// A shell that leads the group, and ends all of it when its input closes.
        watchdog: Child,
    }

    impl ProcessGroup {
        pub fn spawn(command: &mut Command) -> io::Result<(Self, Child)> {
            let mut shell = Command::new("/bin/sh");
            shell.args(["-c", "trap '' HUP INT TERM; read _; kill -9 0"]).process_group(0);
            let watchdog = shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
            let group = Self { watchdog };

            let child = command.process_group(group.watchdog.id() as i32).spawn()?;
            Ok((group, child))
        }
    }

    impl Drop for ProcessGroup {
        /// Waiting closes the shell's input.
        fn drop(&mut self) {
            let _ = self.watchdog.wait();
        }
    }
}

#[cfg(windows)]
mod system {
    use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
    use std::os::windows::process::CommandExt;
    use std::process::{Child, Command};
    use std::{io, ptr};
    use windows_sys::Win32::System::JobObjects::{
        AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
        JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectExtendedLimitInformation, SetInformationJobObject,
    };
    use windows_sys::Win32::System::Threading::CREATE_NEW_PROCESS_GROUP;

    pub struct ProcessGroup {
        /// A job object, whose processes end when this handle closes.
        job: OwnedHandle,
    }

    impl ProcessGroup {
        pub fn spawn(command: &mut Command) -> io::Result<(Self, Child)> {
            let group = Self::new()?;
            let mut child = command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;

            // SAFETY: both handles are open.
            if unsafe { AssignProcessToJobObject(group.job.as_raw_handle(), child.as_raw_handle()) } == 0 {
                let error = io::Error::last_os_error();
                let _ = child.kill();
                return Err(error);
            }
            Ok((group, child))
        }

        fn new() -> io::Result<Self> {
            // SAFETY: null asks for the defaults, and the result is null or a handle that nothing else owns.
            let job = unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(ptr::null(), ptr::null())) };
            let job = OwnedHandle::try_from(job).map_err(|_| io::Error::last_os_error())?;

            let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
            limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
            // SAFETY: the pointer and the size are those of the structure that the class names.
            let status = unsafe {
                SetInformationJobObject(
                    job.as_raw_handle(),
                    JobObjectExtendedLimitInformation,
                    ptr::from_ref(&limits).cast(),
                    size_of_val(&limits) as u32,
                )
            };
            if status == 0 { Err(io::Error::last_os_error()) } else { Ok(Self { job }) }
        }
    }
}

/// A system without processes, such as WebAssembly, refuses to spawn one.
#[cfg(not(any(unix, windows)))]
mod system {
    use std::io;
    use std::process::{Child, Command};

    pub struct ProcessGroup;

    impl ProcessGroup {
        pub fn spawn(command: &mut Command) -> io::Result<(Self, Child)> {
            Ok((Self, command.spawn()?))
        }
    }
}
