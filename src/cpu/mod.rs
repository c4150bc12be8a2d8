//! Which vector instructions to use, decided at run time.

#[cfg(target_arch = "x86_64")]
pub mod vectors;

use crate::Error;

const FORCING_VARIABLE: &str = "GRIDJUDGE_KERNEL";

/// Holding one proves that the CPU has AVX2, BMI1, BMI2 and POPCNT.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Avx2(());

#[cfg(target_arch = "x86_64")]
impl Avx2 {
    fn detect() -> Option<Self> {
        let supported = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        supported.then_some(Self(()))
    }
}

/// Holding one proves that the CPU has AVX-512 F, BW, VBMI and VBMI2, and all of [`Avx2`].
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Avx512(Avx2);

#[cfg(target_arch = "x86_64")]
impl Avx512 {
    fn detect() -> Option<Self> {
        let supported = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vbmi")
            && is_x86_feature_detected!("avx512vbmi2");
        Avx2::detect().filter(|_| supported).map(Self)
    }
}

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

    /// The kernel that the environment forces, or else the fastest.
    pub fn select() -> Result<Self, Error> {
        let available = Self::available();
        let Some(forced) = std::env::var_os(FORCING_VARIABLE) else {
            return Ok(available.last().copied().unwrap_or(Self::Portable));
        };
        let chosen = available.iter().find(|kernel| forced == kernel.name());
        chosen.copied().ok_or_else(|| {
            let names: Vec<_> = available.iter().map(|kernel| kernel.name()).collect();
            Error::Usage(format!(
                "{FORCING_VARIABLE} is {forced:?}, but the kernels that this CPU runs are: {}",
                names.join(", ")
            ))
        })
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

    #[cfg(target_arch = "x86_64")]
    pub fn avx2(self) -> Option<Avx2> {
        match self {
            Self::Portable => None,
            Self::Avx2(proof) | Self::Avx512(Avx512(proof)) => Some(proof),
        }
    }
}
