use burn::tensor::Device;
use cudarc::{driver, nvrtc};

/// The GPU with this index, or what to do about its absence. Burn by itself would panic.
pub fn open_cuda(index: usize) -> Result<Device, String> {
    // SAFETY: these only try to load NVIDIA's libraries, as Burn is about to.
    #[expect(unsafe_code)]
    let found = unsafe { [driver::sys::is_culib_present(), nvrtc::sys::is_culib_present()] };
    match found {
        [false, _] => Err("found no NVIDIA driver; install one, or use the cpu device".into()),
        [_, false] => Err("found no NVRTC; install the CUDA toolkit, or use the cpu device".into()),
        _ => match driver::CudaContext::device_count() {
            Ok(count) if index < count as usize => Ok(Device::cuda(index)),
            Ok(count) => Err(format!("the driver sees {count} GPUs; `nvidia-smi` lists them")),
            Err(error) => Err(format!("the driver says {error}; check it with `nvidia-smi`")),
        },
    }
}
