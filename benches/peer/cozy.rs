//! cozy-chess, a fast generator for chess alone, built for this processor from `benches/cozy`.

use crate::Fallible;
use crate::engine::{Count, number_after};
use std::path::{Path, PathBuf};
use std::process::Command;

pub struct Cozy(PathBuf);

impl Cozy {
    /// With magics and, on x86-64, with PEXT, since either can be the faster.
    pub fn build_all() -> Fallible<Vec<Self>> {
        #[cfg(target_arch = "x86_64")]
        if std::arch::is_x86_feature_detected!("bmi2") {
            return Ok(vec![Self::build("")?, Self::build("pext")?]);
        }
        Ok(vec![Self::build("")?])
    }

    fn build(features: &str) -> Fallible<Self> {
        let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("cozy{features}"));
        let status = Command::new(env!("CARGO"))
            .args(["build", "--quiet", "--release", "--locked", "--features", features, "--target-dir"])
            .arg(&target)
            .current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/cozy"))
            .env("RUSTFLAGS", "-C target-cpu=native")
            .status()?;
        status.success().then(|| Self(target.join("release/cozy-perft"))).ok_or("cozy-chess did not build".into())
    }

    pub fn perft(&self, fen: &str, depth: u32) -> Fallible<Count> {
        let output = Command::new(&self.0).args([fen, &depth.to_string()]).output()?;
        let lines = [String::from_utf8(output.stdout)?.trim().to_string()];
        Ok(Count { leaves: number_after(&lines, "leaves")?, seconds: number_after(&lines, "seconds")? })
    }
}
