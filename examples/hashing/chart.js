// Draws each request as a bar from when it was sent to when it was answered. All versions share one scale.
const latestEnd = (results) => Math.max(...results.flatMap(({ requests }) => requests.map((r) => r.start + r.duration)));
const milliseconds = (duration) => `${duration.toFixed(duration < 10 ? 1 : 0)} ms`;

function asText(results) {
  const columnsPerMs = 56 / latestEnd(results);
  function line({ label, start, duration }) {
    const bar = '█'.repeat(Math.round(duration * columnsPerMs)) || '▏';
    return `  ${label.padEnd(8)}${' '.repeat(Math.round(start * columnsPerMs))}${bar} ${milliseconds(duration)}`;
  }
  return results.map(({ version, requests }) => [version, ...requests.map(line)].join('\n')).join('\n\n');
}

function asSvg(results) {
  const [width, left, right, rowHeight] = [720, 80, 70, 18];
  const pixelsPerMs = (width - left - right) / latestEnd(results);
  const shapes = [];
  let y = 4;
  for (const { version, requests } of results) {
    shapes.push(`<text x="8" y="${(y += rowHeight + 6)}" font-weight="bold">${version}</text>`);
    for (const { label, start, duration } of requests) {
      const [x, length] = [left + start * pixelsPerMs, Math.max(2, duration * pixelsPerMs)].map(Math.round);
      const colour = label === 'login' ? '#d55e00' : '#0072b2';
      shapes.push(
        `<text x="20" y="${(y += rowHeight)}">${label}</text>` +
          `<rect x="${x}" y="${y - 11}" width="${length}" height="13" fill="${colour}"/>` +
          `<text x="${x + length + 6}" y="${y}">${milliseconds(duration)}</text>`,
      );
    }
  }
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${y + 14}" font-family="sans-serif" font-size="12">
<title>Response times of one slow login and four quick requests</title>
<rect width="100%" height="100%" fill="white"/>
${shapes.join('\n')}
</svg>
`;
}

module.exports = { asSvg, asText };
