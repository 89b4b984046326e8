//! Draws scenes as instances, in a wgpu paint callback.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock, Weak};

use eframe::egui_wgpu::{self, CallbackResources, CallbackTrait, RenderState, ScreenDescriptor};
use eframe::wgpu::util::DeviceExt;
use eframe::wgpu::{self, BindGroup, Buffer, Device, Queue};
use egui::emath::TSTransform;

use crate::art::Image;
use crate::scene::{Quad, Scene};

/// Has a scene drawn within the painter's clip rectangle.
pub fn paint(painter: &egui::Painter, scene: Scene, screen_from_scene: TSTransform) {
    if !scene.quads.is_empty() {
        let callback = Drawing { scene, screen_from_scene, uploaded: OnceLock::new() };
        painter.add(egui_wgpu::Callback::new_paint_callback(painter.clip_rect(), callback));
    }
}

/// Prepares a window for [`paint`].
pub fn install(state: &RenderState) {
    let device = &state.device;
    let module = device.create_shader_module(wgpu::include_wgsl!("quads.wgsl"));
    let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("quads"),
        layout: None,
        vertex: wgpu::VertexState {
            module: &module,
            entry_point: Some("vertex"),
            compilation_options: wgpu::PipelineCompilationOptions::default(),
            buffers: &[Some(wgpu::VertexBufferLayout {
                array_stride: size_of::<Quad>() as u64,
                step_mode: wgpu::VertexStepMode::Instance,
                attributes: &wgpu::vertex_attr_array![
                    0 => Float32x2, 1 => Float32x2, 2 => Float32x2, 3 => Uint16x4, 4 => Unorm8x4
                ],
            })],
        },
        fragment: Some(wgpu::FragmentState {
            module: &module,
            entry_point: Some("fragment"),
            compilation_options: wgpu::PipelineCompilationOptions::default(),
            targets: &[Some(wgpu::ColorTargetState {
                format: state.target_format,
                blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
                write_mask: wgpu::ColorWrites::ALL,
            })],
        }),
        primitive: wgpu::PrimitiveState { topology: wgpu::PrimitiveTopology::TriangleStrip, ..Default::default() },
        depth_stencil: None,
        multisample: wgpu::MultisampleState::default(),
        multiview_mask: None,
        cache: None,
    });
    let linear = wgpu::FilterMode::Linear;
    let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
        mag_filter: linear,
        min_filter: linear,
        ..Default::default()
    });
    state.renderer.write().callback_resources.insert(Resources { pipeline, sampler, textures: HashMap::new() });
}

struct Resources {
    pipeline: wgpu::RenderPipeline,
    sampler: wgpu::Sampler,
    /// By the id of the image. Each lasts as long as its image.
    textures: HashMap<u64, (BindGroup, Weak<Image>)>,
}

struct Drawing {
    scene: Scene,
    screen_from_scene: TSTransform,
    /// The instances and the transform.
    uploaded: OnceLock<(Buffer, BindGroup)>,
}

impl CallbackTrait for Drawing {
    fn prepare(
        &self,
        device: &Device,
        queue: &Queue,
        screen: &ScreenDescriptor,
        _: &mut wgpu::CommandEncoder,
        resources: &mut CallbackResources,
    ) -> Vec<wgpu::CommandBuffer> {
        let Some(resources) = resources.get_mut::<Resources>() else { return Vec::new() };
        for (image, _) in self.scene.batches() {
            let texture = match resources.textures.remove(&image.id) {
                Some((known, _)) => known,
                None => resources.upload(device, queue, image),
            };
            resources.textures.insert(image.id, (texture, Arc::downgrade(image)));
        }
        resources.textures.retain(|_, (_, image)| image.strong_count() > 0);

        let [x, y] = screen.size_in_pixels.map(|pixels| 2.0 * screen.pixels_per_point / pixels as f32);
        let TSTransform { scaling, translation } = self.screen_from_scene;
        let clip_from_scene = [scaling * x, -scaling * y, translation.x * x - 1.0, 1.0 - translation.y * y];
        let buffer = |contents, usage| {
            device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage })
        };
        let uniform = buffer(bytemuck::cast_slice(&clip_from_scene), wgpu::BufferUsages::UNIFORM);
        let transform = resources.bind(device, 0, [uniform.as_entire_binding()]);
        _ = self.uploaded.set((buffer(bytemuck::cast_slice(&self.scene.quads), wgpu::BufferUsages::VERTEX), transform));
        Vec::new()
    }

    fn paint(
        &self,
        info: egui::PaintCallbackInfo,
        pass: &mut wgpu::RenderPass<'static>,
        resources: &CallbackResources,
    ) {
        let (Some(resources), Some((instances, transform))) = (resources.get::<Resources>(), self.uploaded.get())
        else {
            return;
        };
        pass.set_viewport(0.0, 0.0, info.screen_size_px[0] as f32, info.screen_size_px[1] as f32, 0.0, 1.0);
        pass.set_pipeline(&resources.pipeline);
        pass.set_bind_group(0, transform, &[]);
        pass.set_vertex_buffer(0, instances.slice(..));
        for (image, quads) in self.scene.batches() {
            pass.set_bind_group(1, &resources.textures[&image.id].0, &[]);
            pass.draw(0..4, quads.start as u32..quads.end as u32);
        }
    }
}

impl Resources {
    fn upload(&self, device: &Device, queue: &Queue, image: &Image) -> BindGroup {
        // A card that cannot hold the image gets as much of it as fits.
        let side = device.limits().max_texture_dimension_2d;
        let (width, height) = (image.pixels.width().min(side), image.pixels.height().min(side));
        let size = wgpu::Extent3d { width, height, depth_or_array_layers: 1 };
        let texture = device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size,
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            // egui blends in gamma space, so the bytes pass through as they are.
            format: wgpu::TextureFormat::Rgba8Unorm,
            usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
            view_formats: &[],
        });
        let layout = wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(image.pixels.width() * 4),
            rows_per_image: None,
        };
        queue.write_texture(texture.as_image_copy(), &image.pixels, layout, size);
        let view = texture.create_view(&wgpu::TextureViewDescriptor::default());
        self.bind(device, 1, [wgpu::BindingResource::TextureView(&view), wgpu::BindingResource::Sampler(&self.sampler)])
    }

    fn bind<const N: usize>(&self, device: &Device, group: u32, resources: [wgpu::BindingResource; N]) -> BindGroup {
        let entries: Vec<_> =
            (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
        let layout = self.pipeline.get_bind_group_layout(group);
        device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout: &layout, entries: &entries })
    }
}
