// A card is drawn once for everyone, so the browser puts its time in the reader's own zone.
(() => {
  const language = document.documentElement.lang;
  const locale = navigator.languages.find((tag) => tag.startsWith(`${language}-`)) ?? language;
  const hour = new Intl.DateTimeFormat(locale, { timeStyle: "short" });
  const day = new Intl.DateTimeFormat(locale, { day: "numeric", month: "short" });
  const full = new Intl.DateTimeFormat(locale, { dateStyle: "long", timeStyle: "short" });
  const ONE_EVENING = 12 * 3600 * 1000;

  // Intl cannot say « 1er janvier ».
  const spell = ({ type, value }) => (type === "day" && value === "1" ? paravent.words.firstDay : value);
  const write = (format, date) => format.formatToParts(date).map(spell).join("");

  paravent.each("time[data-local]", (time) => {
    const date = new Date(time.dateTime);
    time.textContent = write(Date.now() - date < ONE_EVENING ? hour : day, date);
    time.title = write(full, date);
  });
})();
