//! Opening the wgpu adapter and device, and creating textures and buffers.

use std::fmt;

/// Why nothing can be drawn. It displays as one sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GpuError {
    NoAdapter,
    /// The driver's error message.
    Failed(String),
    TooLarge {
        size: [u32; 2],
        limit: u32,
    },
}

impl GpuError {
    pub fn failed(error: impl fmt::Display) -> Self {
        Self::Failed(error.to_string().split_whitespace().collect::<Vec<_>>().join(" "))
    }
}

impl fmt::Display for GpuError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoAdapter => write!(
                f,
                "no usable GPU was found, so install or update a graphics driver \
                 (on Debian, `mesa-vulkan-drivers` also works without a GPU)"
            ),
            Self::Failed(cause) => write!(f, "the graphics driver failed: {cause}"),
            Self::TooLarge { size: [width, height], limit } => {
                write!(f, "this GPU cannot draw {width} x {height} pixels, as its limit is {limit} a side")
            }
        }
    }
}

impl std::error::Error for GpuError {}

/// An open graphics device. Clones share it.
#[derive(Clone)]
pub struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
}

impl Gpu {
    /// Opens any adapter, including a software one. It needs no display.
    pub fn headless() -> Result<Self, GpuError> {
        Self::open(
            &wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env()),
            None,
        )
    }

    /// Opens an adapter of `instance`, one that can present to `surface` if that is given.
    pub fn open(instance: &wgpu::Instance, surface: Option<&wgpu::Surface<'_>>) -> Result<Self, GpuError> {
        let mut adapters = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
        // WebGL has an adapter only for a canvas.
        if adapters.is_empty() {
            let options = wgpu::RequestAdapterOptions { compatible_surface: surface, ..Default::default() };
            adapters.extend(pollster::block_on(instance.request_adapter(&options)));
        }
        adapters.retain(|adapter| surface.is_none_or(|surface| adapter.is_surface_supported(surface)));
        let preference = wgpu::PowerPreference::from_env().unwrap_or_default();
        adapters.sort_by_key(|adapter| rank(adapter.get_info().device_type, preference));
        let mut opened = adapters.into_iter().map(Self::on);
        let best = opened.next().ok_or(GpuError::NoAdapter)?;
        best.or_else(|why| opened.find_map(Result::ok).ok_or(why))
    }

    fn on(adapter: wgpu::Adapter) -> Result<Self, GpuError> {
        let needs = wgpu::DeviceDescriptor {
            required_limits: wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits()),
            ..Default::default()
        };
        let (device, queue) = pollster::block_on(adapter.request_device(&needs)).map_err(GpuError::failed)?;
        if cfg!(target_os = "linux") && adapter.get_info().device_type == wgpu::DeviceType::Cpu {
            raise_malloc_trim_threshold();
        }
        Ok(Self { adapter, device, queue })
    }

    /// The longest side of a texture or a surface, in pixels.
    pub fn max_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    pub(crate) fn texture(
        &self,
        [width, height]: [u32; 2],
        format: wgpu::TextureFormat,
        usage: wgpu::TextureUsages,
    ) -> wgpu::Texture {
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
        })
    }

    /// `bytes` are whole rows of that size.
    pub(crate) fn write_texture(
        &self,
        texture: &wgpu::Texture,
        [x, y]: [u32; 2],
        [width, height]: [u32; 2],
        bytes: &[u8],
    ) {
        self.queue.write_texture(
            wgpu::TexelCopyTextureInfo { origin: wgpu::Origin3d { x, y, z: 0 }, ..texture.as_image_copy() },
            bytes,
            wgpu::TexelCopyBufferLayout {
                bytes_per_row: Some(bytes.len() as u32 / height),
                ..Default::default()
            },
            wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        );
    }

    /// The resources take the bindings from 0 on.
    pub(crate) fn bind_group<'a>(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: impl IntoIterator<Item = wgpu::BindingResource<'a>>,
    ) -> wgpu::BindGroup {
        let entries: Vec<_> = resources
            .into_iter()
            .zip(0..)
            .map(|(resource, binding)| wgpu::BindGroupEntry { binding, resource })
            .collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
    }

    pub(crate) fn buffer(&self, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        let usage = usage | wgpu::BufferUsages::COPY_DST;
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size,
            usage,
            mapped_at_creation: false,
        })
    }
}

/// Lower is better. Of equals the system's first is taken, which follows the player's own choice of GPU. wgpu would take
/// the first of all, even a software driver for Vulkan before a real one for OpenGL.
fn rank(device: wgpu::DeviceType, preference: wgpu::PowerPreference) -> u8 {
    use wgpu::{DeviceType, PowerPreference};
    match (device, preference) {
        (DeviceType::DiscreteGpu, PowerPreference::HighPerformance) => 0,
        (DeviceType::IntegratedGpu, PowerPreference::LowPower) => 0,
        (DeviceType::Cpu, _) => 2,
        _ => 1,
    }
}

/// Raises glibc's malloc trim threshold. A software driver allocates and frees tens of megabytes in a busy frame.
/// glibc would return them to the kernel each time, and the page faults would take a quarter of the frame. Once a
/// block of up to 32 MiB has been freed, it retains twice that much (see `M_MMAP_THRESHOLD` in mallopt(3)). The block
/// is never touched.
fn raise_malloc_trim_threshold() {
    const BLOCK_BYTES: usize = 31 << 20;
    // Use the system allocator, as the driver does, and not the program's global allocator.
    drop(std::hint::black_box(allocator_api2::vec::Vec::<u8, _>::with_capacity_in(
        BLOCK_BYTES,
        std::alloc::System,
    )));
}

#[test]
fn a_software_driver_comes_last_and_a_preference_first() {
    use wgpu::DeviceType::*;
    let best = |preference| {
        [Cpu, Other, IntegratedGpu, DiscreteGpu].into_iter().min_by_key(|&it| rank(it, preference))
    };
    assert_eq!(best(wgpu::PowerPreference::None), Some(Other));
    assert_eq!(best(wgpu::PowerPreference::HighPerformance), Some(DiscreteGpu));
}
