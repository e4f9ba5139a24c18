//! A PostgreSQL server of the test's own, on loopback. The store's unit tests use it too.

use std::{
    io::Write,
    path::PathBuf,
    process::{Command, Stdio},
    sync::atomic::{AtomicUsize, Ordering},
};

pub struct Cluster {
    programs: PathBuf,
    folder: tempfile::TempDir,
    port: u16,
}

/// Says what is left out for lack of `needed`. CI insists on everything.
pub fn leave_out(needed: &str) {
    assert!(
        std::env::var_os("PUBVERIFY_TEST_ALL").is_none(),
        "{needed} is not installed"
    );
    // Past the test harness, which hides what passing tests print.
    let line = format!(
        "left out, since {needed} is not installed: {}\n",
        std::thread::current().name().unwrap()
    );
    std::io::stderr().write_all(line.as_bytes()).unwrap();
}

fn programs() -> Option<PathBuf> {
    let debian = std::fs::read_dir("/usr/lib/postgresql")
        .into_iter()
        .flatten()
        .flatten();
    let initdb = which::which("initdb").ok().or_else(|| {
        debian
            .map(|version| version.path().join("bin/initdb"))
            .filter(|initdb| initdb.exists())
            .max()
    });
    Some(initdb?.canonicalize().ok()?.parent()?.into())
}

/// Below the range that the system hands out, so that nothing takes it during a restart.
fn free_port() -> u16 {
    static NEXT: AtomicUsize = AtomicUsize::new(0);
    let candidate = || {
        15_000
            + ((std::process::id() as usize * 200 + NEXT.fetch_add(1, Ordering::Relaxed)) % 15_000)
                as u16
    };
    std::iter::repeat_with(candidate)
        .find(|&port| std::net::TcpListener::bind(("127.0.0.1", port)).is_ok())
        .unwrap()
}

impl Cluster {
    /// `None` where PostgreSQL is not installed. `files` go in its data folder, `settings` in its configuration.
    pub fn start(settings: &str, files: &[(&str, &str)]) -> Option<Self> {
        let Some(programs) = programs() else {
            leave_out("PostgreSQL");
            return None;
        };
        let cluster = Self {
            programs,
            folder: tempfile::tempdir().unwrap(),
            port: free_port(),
        };
        cluster.hand_over("", None);
        cluster.hand_over("password", Some("s3cret"));
        cluster.run(
            "initdb",
            &[
                "-U",
                "me",
                "--pwfile=password",
                "-A",
                "scram-sha-256",
                "-E",
                "UTF8",
                "--no-locale",
                "-N",
            ],
        );
        let own = format!(
            "port = {}\nlisten_addresses = '127.0.0.1'\nunix_socket_directories = ''\nfsync = off\n{settings}",
            cluster.port
        );
        for (name, content) in [("postgresql.auto.conf", own.as_str())].iter().chain(files) {
            cluster.hand_over(&format!("data/{name}"), Some(content));
        }
        cluster.switch(true);
        Some(cluster)
    }

    pub fn url(&self) -> String {
        format!("postgres://me:s3cret@127.0.0.1:{}/postgres", self.port)
    }

    /// Off is as in a crash.
    pub fn switch(&self, on: bool) {
        self.run(
            "pg_ctl",
            if on {
                &["start", "-l", "log"]
            } else {
                &["stop", "-m", "immediate"]
            },
        );
    }

    /// PostgreSQL refuses to run as root.
    #[cfg(unix)]
    fn user(&self) -> Option<u32> {
        const NOBODY: u32 = 65_534;
        let owner = std::os::unix::fs::MetadataExt::uid(&self.folder.path().metadata().unwrap());
        [0, NOBODY].contains(&owner).then_some(NOBODY)
    }

    fn hand_over(&self, name: &str, content: Option<&str>) {
        let path = self.folder.path().join(name);
        content
            .iter()
            .for_each(|content| std::fs::write(&path, content).unwrap());
        #[cfg(unix)]
        {
            let mode = if content.is_some() { 0o600 } else { 0o700 };
            std::fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(mode))
                .unwrap();
            std::os::unix::fs::chown(&path, self.user(), self.user()).unwrap();
        }
    }

    fn command(&self, program: &str, args: &[&str]) -> Command {
        let mut command = Command::new(self.programs.join(program));
        command
            .args(args)
            .args(["-D", "data"])
            .current_dir(self.folder.path())
            .stdout(Stdio::null());
        #[cfg(unix)]
        if let Some(user) = self.user() {
            std::os::unix::process::CommandExt::uid(&mut command, user);
        }
        command
    }

    fn run(&self, program: &str, args: &[&str]) {
        let has_worked = self.command(program, args).status().unwrap().success();
        assert!(
            has_worked,
            "{program}: {:?}",
            std::fs::read_to_string(self.folder.path().join("log"))
        );
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        drop(
            self.command("pg_ctl", &["stop", "-m", "immediate"])
                .stderr(Stdio::null())
                .status(),
        );
    }
}
