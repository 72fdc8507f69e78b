// The turn timer in the top bar. `skew` is how far this device's clock is behind the host's.
function showTimeLeft(skew) {
  const clock = document.querySelector("time");
  if (!clock) return;
  const seconds = Math.round(clock.dataset.deadline - (Date.now() + skew) / 1000);
  const minutes = Math.floor(seconds / 60), hours = Math.floor(minutes / 60);
  if (seconds <= 0) clock.textContent = "Time";
  else if (hours >= 24) clock.textContent = `${Math.floor(hours / 24)} d ${hours % 24} h`;
  else clock.textContent = hours ? `${hours} h ${minutes % 60} min` : `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
  clock.className = seconds > 0 ? "" : "late";
}
