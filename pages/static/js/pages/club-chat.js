// The morning note comes in the morning of the admin who switches it on.
document.querySelector("[name=time_zone]")?.setAttribute("value", Intl.DateTimeFormat().resolvedOptions().timeZone);
