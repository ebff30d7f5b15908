/** The WGSL that guarded kernels call. */

import type { Print } from '../print/calls';
import { printLibrary } from './print';
import { type FaultStore, GUARD_BINDING, GUARD_GROUP, ROW_WORDS, recordWords, WORD } from './record';
import { TEXTURE_LIBRARY } from './texture';

const STORES: Record<FaultStore, string> = {
  buffer: `var<storage, read_write> kp_record: array<atomic<u32>, ${recordWords('buffer')}>;
fn kp_get(word: u32) -> u32 { return atomicLoad(&kp_record[word]); }
fn kp_put(word: u32, value: u32) { atomicStore(&kp_record[word], value); }
fn kp_claim() -> bool { return atomicExchange(&kp_record[${WORD.claim}], 1u) == 0u; }`,
  texture: `var kp_record: texture_storage_2d<r32uint, read_write>;
fn kp_place(word: u32) -> vec2u { return vec2u(word % ${ROW_WORDS}u, word / ${ROW_WORDS}u); }
fn kp_get(word: u32) -> u32 { return textureLoad(kp_record, kp_place(word)).x; }
fn kp_put(word: u32, value: u32) { textureStore(kp_record, kp_place(word), vec4u(value)); }
fn kp_claim() -> bool {
  let token = kp_invocation.x + 65537u * kp_invocation.y + 16777259u * kp_invocation.z;
  kp_put(${WORD.claim}u, token);
  return kp_get(${WORD.claim}u) == token;
}`,
};

export function guardLibrary(store: FaultStore, loopBudget: number, prints: Print[]): string {
  return `
@group(${GUARD_GROUP}) @binding(${GUARD_BINDING}) ${STORES[store]}
const kp_budget = ${loopBudget}u;
const kp_loop = 0xffffffffu;
alias kp_u32 = u32;
var<workgroup> kp_flag: u32;
var<private> kp_invocation: vec3u;
var<private> kp_iterations: u32;
var<private> kp_fault: vec3u;
fn kp_aborted() -> bool { return kp_get(0u) != 0u; }
fn kp_report(site: u32, index: u32, count: u32) {
  if (kp_aborted() || !kp_claim()) { return; }
  kp_put(1u, index);
  kp_put(2u, count);
  kp_put(3u, kp_invocation.x);
  kp_put(4u, kp_invocation.y);
  kp_put(5u, kp_invocation.z);
  kp_report_values();
  kp_put(0u, site);
}
fn kp_index(index: u32, count: u32, site: u32) -> u32 {
  // No branch: with one at each of a few dozen inlined accesses, SwiftShader takes minutes to compile.
  kp_fault = select(kp_fault, vec3u(site, index, count), (index >= count) & (kp_fault.x == 0u));
  return index;
}
fn kp_finish() {
  if (kp_fault.x != 0u) { kp_report(kp_fault.x, kp_fault.y, kp_fault.z); }
}
fn kp_overrun(site: u32, count: u32) {
  let blamesOtherLoop = kp_fault.z == kp_loop && count > kp_fault.y;
  if (kp_fault.x == 0u || blamesOtherLoop) { kp_fault = vec3u(site, count, kp_loop); }
  kp_iterations = kp_budget;
}
fn kp_spent(site: u32, count: u32) -> bool {
  kp_iterations++;
  if ((kp_iterations & 1023u) == 0u && kp_aborted()) { kp_iterations = kp_budget + 1u; }
  if (kp_iterations <= kp_budget) { return false; }
  kp_overrun(site, count);
  return true;
}${TEXTURE_LIBRARY}
${prints.length ? printLibrary(store, prints) : 'fn kp_report_values() {}'}`;
}
