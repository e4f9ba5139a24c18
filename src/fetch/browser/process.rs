//! Finds and starts the user's browser, and sees to it that neither it nor its profile outlives pubverify.

use std::{
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    time::Duration,
};

use pubverify_probes::Obstacle;
use tempfile::TempDir;

use crate::{
    config::browser::BrowserConfig,
    domain::{
        message::{Message, message},
        words::shortened,
    },
};

const START_WITHIN: Duration = Duration::from_secs(40);
const NAMES: [&str; 7] = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "microsoft-edge",
    "msedge",
];
const ON_MACOS: [&str; 3] = ["Google Chrome", "Chromium", "Microsoft Edge"];
const ON_WINDOWS: [&str; 3] = [
    r"Google\Chrome\Application\chrome.exe",
    r"Chromium\Application\chrome.exe",
    r"Microsoft\Edge\Application\msedge.exe",
];
const FLAGS: &[&str] = &[
    "--remote-debugging-port=0",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-extensions",
    "--disable-breakpad",
    "--disable-gpu",
    "--disable-dev-shm-usage",
    "--disable-background-timer-throttling",
    "--disable-features=HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,MediaRouter,Translate",
    // On Windows, Chrome and Edge may otherwise start again, without the pipe that gives their address.
    "--do-not-de-elevate",
    "--edge-skip-compat-layer-relaunch",
    "--no-first-run",
    "--no-default-browser-check",
    "--password-store=basic",
    "--use-mock-keychain",
    "--mute-audio",
    "about:blank",
];

pub(super) fn find(settings: &BrowserConfig) -> Result<PathBuf, Obstacle> {
    if let Some(path) = std::env::var_os("PUBVERIFY_BROWSER")
        .filter(|path| !path.is_empty())
        .map(PathBuf::from)
        .or(settings.path.clone())
    {
        return which::which(&path)
            .map_err(|_| Obstacle::new(message!("fetch-no-browser-at", path)));
    }
    let on_macos = ON_MACOS
        .map(|name| PathBuf::from(format!("/Applications/{name}.app/Contents/MacOS/{name}")));
    let windows_roots = ["ProgramFiles", "ProgramFiles(x86)", "LocalAppData"]
        .into_iter()
        .filter_map(std::env::var_os);
    let on_windows =
        windows_roots.flat_map(|root| ON_WINDOWS.map(|below| Path::new(&root).join(below)));
    let mut candidates = NAMES
        .map(PathBuf::from)
        .into_iter()
        .chain([
            "/opt/google/chrome/chrome".into(),
            "/snap/bin/chromium".into(),
        ])
        .chain(on_macos)
        .chain(on_windows);
    candidates
        .find_map(|candidate| which::which(candidate).ok())
        .ok_or_else(|| Obstacle::new(message!("fetch-no-browser")))
}

/// As root it refuses to start with its sandbox. The owner of a new file tells who we are.
#[cfg(unix)]
pub(super) fn has_sandbox() -> bool {
    use std::os::unix::fs::MetadataExt;
    let file = tempfile::tempfile().and_then(|file| file.metadata());
    !file.is_ok_and(|file| file.uid() == 0)
}

#[cfg(not(unix))]
pub(super) fn has_sandbox() -> bool {
    true
}

/// A shell that waits for its input to close, which even a SIGKILL of pubverify brings about, and then cleans up.
#[cfg(unix)]
fn command(browser: &Path, profile: &Path) -> Command {
    use std::os::unix::process::CommandExt;
    const KEEPER: &str = r#"
        profile=$1; shift
        "$@" &
        exec 2>/dev/null
        read -r _
        trap '' TERM; kill -KILL $!; kill -TERM 0; wait
        for _ in 1 2 3 4 5 6 7 8 9; do rm -rf "$profile" && break; sleep 0.2; done"#;
    let mut command = Command::new("/bin/sh");
    command
        .args(["-c", KEEPER, "pubverify-browser"])
        .arg(profile)
        .arg(browser)
        .process_group(0);
    command.envs(
        [
            "TMPDIR",
            "XDG_CONFIG_HOME",
            "XDG_CACHE_HOME",
            "XDG_DATA_HOME",
        ]
        .map(|name| (name, profile)),
    );
    command.args((!has_sandbox()).then_some("--no-sandbox"));
    command
}

#[cfg(not(unix))]
fn command(browser: &Path, _: &Path) -> Command {
    Command::new(browser)
}

/// Windows ends a job's processes when its last handle closes, however pubverify came to its end.
#[cfg(windows)]
fn tie_to_this_process(child: &Child) -> Result<win32job::Job, win32job::JobError> {
    use std::os::windows::io::AsRawHandle;
    let mut limits = win32job::ExtendedLimitInfo::new();
    let job = win32job::Job::create_with_limit_info(limits.limit_kill_on_job_close())?;
    job.assign_process(child.as_raw_handle() as isize)?;
    Ok(job)
}

pub(super) struct Process {
    child: Child,
    #[cfg(windows)]
    job: Option<win32job::Job>,
    _profile: TempDir,
}

impl Process {
    /// The process, and the address at which it takes commands.
    pub async fn start(settings: &BrowserConfig) -> Result<(Self, String), Obstacle> {
        let failed = |cause: Message| Obstacle::new(message!("fetch-browser-not-started", cause));
        let browser = find(settings)?;
        let profile = (tempfile::Builder::new().prefix("pubverify-").tempdir())
            .map_err(|error| failed(error.to_string().into()))?;
        let mut command = command(&browser, profile.path());
        command
            .args((!settings.visible).then_some("--headless"))
            .arg(format!("--user-data-dir={}", profile.path().display()))
            .args(FLAGS);
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .map_err(|error| failed(error.to_string().into()))?;
        let log = child.stderr.take();
        let (sender, mut lines) = tokio::sync::mpsc::unbounded_channel();
        let process = Self {
            // It fails only for a browser that has ended already, whose last words are given below.
            #[cfg(windows)]
            job: tie_to_this_process(&child).ok(),
            child,
            _profile: profile,
        };
        // Read to its end, since a full pipe would stop the browser.
        std::thread::spawn(move || {
            log.into_iter()
                .flat_map(|log| BufReader::new(log).split(b'\n'))
                .map_while(Result::ok)
                .for_each(|line| drop(sender.send(line)))
        });

        let mut last_words = String::new();
        let listening = async {
            while let Some(line) = lines.recv().await {
                last_words = String::from_utf8_lossy(&line).trim().to_owned();
                if let Some(address) = last_words.strip_prefix("DevTools listening on ") {
                    return Some(address.to_owned());
                }
            }
            None
        };
        match tokio::time::timeout(START_WITHIN, listening).await {
            Ok(Some(address)) => Ok((process, address)),
            _ if last_words.is_empty() => Err(failed(message!("fetch-no-cause"))),
            _ => Err(failed(shortened(&last_words, 200).into())),
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        #[cfg(windows)]
        drop((self.job.take(), self.child.kill()));
        // This closes its input first.
        drop(self.child.wait());
    }
}
