// A new club starts in the time zone of the device that founds it.

const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
const select = document.getElementById("id_time_zone");
if ([...select.options].some((option) => option.value === timeZone)) select.value = timeZone;
