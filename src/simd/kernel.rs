//! Which vector instructions to use, decided at run time.

use crate::Error;

const FORCING_VARIABLE: &str = "GRIDJUDGE_KERNEL";

/// Holding one proves that the CPU has AVX2, BMI1, BMI2 and POPCNT.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Avx2 {
    has_fast_pext: bool,
}

#[cfg(target_arch = "x86_64")]
impl Avx2 {
    fn detect() -> Option<Self> {
        let supported = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        // Only AMD's designs have SSE4a, and they gained VAES in Zen 3.
        let is_amd_before_zen_3 =
            is_x86_feature_detected!("sse4a") && !is_x86_feature_detected!("vaes");
        supported.then_some(Self { has_fast_pext: !is_amd_before_zen_3 })
    }

    /// False where `pext` and `pdep` are microcoded and take up to hundreds of cycles, as on Zen 1 and 2.
    pub fn has_fast_pext(self) -> bool {
        self.has_fast_pext
    }
}

/// Holding one proves that the CPU has AVX-512 F, BW, CD, DQ, VL, VBMI and VBMI2, and all of [`Avx2`].
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Avx512(Avx2);

#[cfg(target_arch = "x86_64")]
impl Avx512 {
    /// A CPU with AVX-512 has AVX2 as well.
    pub fn avx2(self) -> Avx2 {
        self.0
    }

    fn detect() -> Option<Self> {
        let supported = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512cd")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vbmi")
            && is_x86_feature_detected!("avx512vbmi2");
        Avx2::detect().filter(|_| supported).map(Self)
    }
}

/// A set of instructions that this CPU is known to have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kernel {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
}

impl Kernel {
    /// The kernels that this CPU runs, slowest first.
    pub fn available() -> Vec<Self> {
        let kernels = [
            Some(Self::Portable),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            Avx512::detect().map(Self::Avx512),
        ];
        kernels.into_iter().flatten().collect()
    }

    /// Every variant of every kernel that this CPU runs. The first call names those that it cannot.
    #[cfg(test)]
    pub fn to_test() -> Vec<Self> {
        static NOTICE: std::sync::Once = std::sync::Once::new();
        let kernels = Self::available();
        NOTICE.call_once(|| announce_skipped(&kernels));
        #[cfg(target_arch = "x86_64")]
        if let Some(proof) = Avx2::detect() {
            let other_variant = Self::Avx2(Avx2 { has_fast_pext: !proof.has_fast_pext });
            return [kernels, vec![other_variant]].concat();
        }
        kernels
    }

    /// The last of [`available`](Self::available).
    pub fn fastest() -> Self {
        Self::available().pop().unwrap_or(Self::Portable)
    }

    /// The kernel that the environment forces, or else the fastest.
    pub fn select() -> Result<Self, Error> {
        let Some(forced) = std::env::var_os(FORCING_VARIABLE) else {
            return Ok(Self::fastest());
        };
        let available = Self::available();
        if let Some(&kernel) = available.iter().find(|kernel| forced == kernel.name()) {
            return Ok(kernel);
        }
        let names: Vec<_> = available.into_iter().map(Self::name).collect();
        Err(Error::Usage(format!(
            "{FORCING_VARIABLE} is {forced:?}, but the kernels that this CPU runs are: {}",
            names.join(", ")
        )))
    }

    /// For work that cannot fail. A bad choice of kernel is reported where input is read.
    pub fn selected_or_portable() -> Self {
        Self::select().unwrap_or(Self::Portable)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
        }
    }
}

/// Writes straight to standard error, since the test harness hides what a passing test prints.
#[cfg(test)]
fn announce_skipped(available: &[Kernel]) {
    use std::io::Write;

    for name in ["avx2", "avx512"] {
        if available.iter().all(|kernel| kernel.name() != name) {
            let _ = writeln!(std::io::stderr(), "skipping the {name} kernel: this CPU lacks it");
        }
    }
}
