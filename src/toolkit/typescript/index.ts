export { cpuFor } from './loop';
export { f32, i32, std, u32, vec2f, vec2i, vec2u, vec3f, vec3i, vec3u, vec4f, vec4i, vec4u } from './std';
