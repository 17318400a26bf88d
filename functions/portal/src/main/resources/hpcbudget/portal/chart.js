// Draws each chart from the table that the page already has.
for (const details of document.querySelectorAll("details.chart")) {
  const table = details.querySelector("table");
  const names = [...table.tHead.rows[0].cells].map((cell) => cell.textContent);
  const rows = [...table.tBodies[0].rows].map((row) => [...row.cells].map((cell) => cell.textContent));
  const value = (text, column) =>
    column === 0 ? Date.parse(text) / 1000 : text ? parseFloat(text.replace(/[$,]/g, "")) : null;
  // The legend has the latest day, until the reader points at another.
  const latest = rows.findLast((row) => row[1]) ?? rows[0];
  const unit = rows[0][2].includes("$") ? { style: "currency", currency: "USD" } : {};
  const full = new Intl.NumberFormat("en-US", unit).format;
  const brief = new Intl.NumberFormat("en-US", { ...unit, notation: "compact", maximumSignificantDigits: 3 }).format;
  const day = (seconds) =>
    new Date(seconds * 1000).toLocaleDateString("en-GB", { day: "numeric", month: "short", timeZone: "UTC" });
  const lines = [
    { stroke: "#1f6feb", fill: "#1f6feb1a", width: 2.5 },
    { stroke: "#57606a", dash: [6, 5], width: 1.5 },
  ];
  const axis = { stroke: "#57606a", grid: { stroke: "#e8ebef", width: 1 }, ticks: { show: false }, font: `13px ${getComputedStyle(details).fontFamily}` };

  const plot = document.createElement("div");
  plot.setAttribute("aria-hidden", "true");
  details.before(plot);
  const size = () => ({ width: plot.clientWidth, height: 240 });
  const chart = new uPlot(
    {
      ...size(),
      cursor: { drag: { x: false } },
      tzDate: (seconds) => uPlot.tzDate(new Date(seconds * 1000), "Etc/UTC"),
      scales: { y: { range: (_, least, most) => [Math.min(0, least), most * 1.05 || 1] } },
      axes: [
        { ...axis, size: 32, space: 60, incrs: [1, 2, 7, 14, 30, 60, 90, 180, 365].map((days) => days * 86400), values: (_, ticks) => ticks.map(day) },
        { ...axis, size: 58, values: (_, ticks) => ticks.map(brief) },
      ],
      series: names.map((label, column) => ({
        label,
        points: { show: false },
        value: (_, pointed, __, row) => {
          const amount = row === null ? value(latest[column], column) : pointed;
          return amount === null ? "" : column === 0 ? day(amount) : full(amount);
        },
        ...lines[column - 1],
      })),
    },
    names.map((_, column) => rows.map((row) => value(row[column], column))),
    plot,
  );
  new ResizeObserver(() => chart.setSize(size())).observe(plot);
}
