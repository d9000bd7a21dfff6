import { execute } from '@oclif/core';

export async function main(): Promise<void> {
  await execute({ dir: import.meta.url });
}
