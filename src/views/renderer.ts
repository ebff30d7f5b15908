/** Draws a scene into pixels, and finds what lies under one of them. */
import { type Mat4, mat4 } from 'wgpu-matrix';
import type { Range } from '../report/picture';
import { ballRadius, Camera, EYE_DISTANCE, isSolid, project, type Shot, type Triple } from './camera';
import { COLOR, finisher } from './finish';
import { cleared, type Graphics, roundUp } from './graphics';
import { renderPipeline } from './programs';
import { type BoundScene, bindUniforms, CAMERA_FLOATS, type Scene } from './scenes/scene';
import type { Canvas, Hit, Pixels } from './studio';

const DEPTH = { format: 'depth32float', depthWriteEnabled: true, depthCompare: 'less' } as const;
const OVER = { srcFactor: 'one', dstFactor: 'one-minus-src-alpha' } as const;
const SAMPLES = 4;
const USUAL_MAGNIFICATION = 150;
const THUMBNAIL = 192;

function cameraUniform(shot: Shot, toClip: Mat4, density: number, pixel: number[]) {
  const { toEye, centre, scale, eye, magnification, stage } = shot;
  const zoom = Math.min(...magnification) / USUAL_MAGNIFICATION;
  const data = new Float32Array(CAMERA_FLOATS);
  data.set([...toClip, ...toEye, ...centre, Number(stage.dark), ...scale, density, ...eye, zoom, ...pixel]);
  return data;
}

const depthAttachment = (texture: GPUTexture): GPURenderPassDepthStencilAttachment => ({
  view: texture.createView(),
  depthClearValue: 1,
  depthLoadOp: 'clear',
  depthStoreOp: 'store',
});

function drawScene(pass: GPURenderPassEncoder, pipeline: GPURenderPipeline, scene: BoundScene, uniforms: GPUBindGroup) {
  pass.setPipeline(pipeline);
  pass.setBindGroup(0, scene.fields);
  pass.setBindGroup(1, uniforms);
  scene.draw(pass);
  pass.end();
}

/** @param density Texels to a CSS pixel. */
export async function render(graphics: Graphics, scene: BoundScene, shot: Shot, density: number): Promise<Pixels> {
  const { stage } = shot;
  const solid = isSolid(scene.framing);
  const size = [stage.width, stage.height].map((length) => Math.max(1, Math.round(length * density)));
  const [width, height] = size;
  const [main, finish] = await Promise.all([
    renderPipeline(graphics, scene.program, {
      vertex: 'vertex',
      fragment: scene.entries?.color ?? 'color',
      primitive: scene.primitive,
      targets: [{ format: COLOR, blend: solid ? undefined : { color: OVER, alpha: OVER } }],
      ...(solid && { depthStencil: DEPTH, multisample: { count: SAMPLES } }),
    }),
    finisher(graphics, shot, scene.occluded),
  ]);

  const bytesPerRow = roundUp(width * 4, 256);
  function encode(encoder: GPUCommandEncoder, buffer: GPUBuffer): void {
    const picture = graphics.texture('picture', COLOR, size);
    const depth = solid ? graphics.texture('depth', DEPTH.format, size, SAMPLES) : undefined;
    const samples = solid ? graphics.texture('samples', COLOR, size, SAMPLES) : undefined;
    const pass = encoder.beginRenderPass({
      colorAttachments: [
        samples ? { ...cleared(samples), storeOp: 'discard', resolveTarget: picture.createView() } : cleared(picture),
      ],
      depthStencilAttachment: depth && depthAttachment(depth),
    });
    const camera = cameraUniform(shot, shot.toClip, density, [2 / stage.width, 2 / stage.height]);
    drawScene(pass, main, scene, bindUniforms(graphics, scene, camera));
    encoder.copyTextureToBuffer({ texture: finish(encoder, picture, depth) }, { buffer, bytesPerRow }, size);
  }

  function withoutPadding(bytes: ArrayBuffer) {
    const pixels = new Uint8ClampedArray(width * height * 4);
    for (let row = 0; row < height; row++) {
      pixels.set(new Uint8ClampedArray(bytes, row * bytesPerRow, width * 4), row * width * 4);
    }
    return pixels;
  }
  return { width, height, pixels: await graphics.readBack(bytesPerRow * height, encode, withoutPadding, 'pixels') };
}

/** The part of its box's outline that a solid scene really covers, from a thumbnail of it. */
export async function outlineOf(canvas: Canvas, scene: Scene): Promise<Range[] | undefined> {
  const stage = { width: THUMBNAIL, height: THUMBNAIL, pixelRatio: 1, dark: false };
  const shot = new Camera().shoot(scene.framing, stage);
  const { pixels } = await canvas.render(shot, 1);
  let [left, top, right, bottom] = [THUMBNAIL, THUMBNAIL, 0, 0];
  for (let pixel = 0; pixel < THUMBNAIL ** 2; pixel++) {
    if (!pixels[pixel * 4 + 3]) continue;
    const [x, y] = [pixel % THUMBNAIL, Math.floor(pixel / THUMBNAIL)];
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x + 1), Math.max(bottom, y + 1)];
  }
  const [x, y] = project(shot, shot.centre);
  const focal = shot.magnification[0] * EYE_DISTANCE;
  const covered = [
    [left - x, right - x],
    [y - bottom, y - top],
  ];
  if (scene.snug === 'drawn') return right ? covered.map(([low, high]) => [low / focal, high / focal]) : undefined;
  return covered.map(([low, high], axis) => {
    const ball = ballRadius(scene.framing, shot, axis);
    return [Math.min(-ball, low / focal), Math.max(ball, high / focal)];
  });
}

/** Draws the one pixel at (x, y) again, with indices in place of colours. */
export async function hitAt(
  graphics: Graphics,
  scene: BoundScene,
  shot: Shot,
  x: number,
  y: number,
): Promise<Hit | undefined> {
  const { stage } = shot;
  const pipeline = await renderPipeline(graphics, scene.program, {
    vertex: scene.entries?.pickVertex ?? 'vertex',
    fragment: 'pick',
    primitive: scene.primitive,
    targets: [{ format: 'rgba32uint' }],
    depthStencil: DEPTH,
  });
  const loupe = mat4.translation([stage.width - 2 * x, 2 * y - stage.height, 0]);
  const toClip = mat4.multiply(mat4.scale(loupe, [stage.width, stage.height, 1]), shot.toClip);

  function encode(encoder: GPUCommandEncoder, buffer: GPUBuffer): void {
    const texture = graphics.texture('hit', 'rgba32uint', [1, 1]);
    const pass = encoder.beginRenderPass({
      colorAttachments: [cleared(texture)],
      depthStencilAttachment: depthAttachment(graphics.texture('hit depth', DEPTH.format, [1, 1])),
    });
    drawScene(pass, pipeline, scene, bindUniforms(graphics, scene, cameraUniform(shot, toClip, 1, [2, 2])));
    encoder.copyTextureToBuffer({ texture }, { buffer }, [1, 1]);
  }
  return graphics.readBack(16, encode, (bytes) => {
    const found = new Uint32Array(bytes)[3];
    return found ? { index: found - 1, place: [...new Float32Array(bytes, 0, 3)] as Triple } : undefined;
  });
}
