// Its trace has about 120,000 steps.
async function visit(n) {
  await null;
  if (n % 100 === 0) console.log(n);
}

for (let n = 0; n < 11_000; n++) setTimeout(() => visit(n), n % 50);
