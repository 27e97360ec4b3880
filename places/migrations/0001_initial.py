import django.core.validators
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import places.ids
import places.validators


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Area",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name_vi", models.CharField(max_length=100, verbose_name="name in Vietnamese")),
                ("name_en", models.CharField(max_length=100, verbose_name="name in English")),
                (
                    "synonyms",
                    models.TextField(
                        blank=True,
                        help_text="Short, old and everyday names, one on each line, such as Q1 or Sài Gòn.",
                        verbose_name="other names",
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("city", "City or town"),
                            ("district", "District"),
                            ("neighbourhood", "Neighbourhood"),
                            ("landmark", "Landmark"),
                        ],
                        default="landmark",
                        help_text="Search looks around a landmark, closest first, and inside the other kinds.",
                        max_length=20,
                        verbose_name="kind",
                    ),
                ),
                (
                    "latitude",
                    models.FloatField(
                        help_text="Of its centre. The first number a map gives, such as 21.0288.",
                        validators=[
                            django.core.validators.MinValueValidator(-90),
                            django.core.validators.MaxValueValidator(90),
                        ],
                        verbose_name="latitude",
                    ),
                ),
                (
                    "longitude",
                    models.FloatField(
                        help_text="The second number, such as 105.8525.",
                        validators=[
                            django.core.validators.MinValueValidator(-180),
                            django.core.validators.MaxValueValidator(180),
                        ],
                        verbose_name="longitude",
                    ),
                ),
                (
                    "radius",
                    models.PositiveIntegerField(
                        default=200,
                        help_text="From the centre to the edge: about 200 for a market, 2000 for a district.",
                        validators=[django.core.validators.MaxValueValidator(200000)],
                        verbose_name="radius in metres",
                    ),
                ),
            ],
            options={
                "verbose_name": "area",
                "verbose_name_plural": "areas",
                "ordering": ["kind", "name_en"],
            },
        ),
        migrations.CreateModel(
            name="Category",
            fields=[
                (
                    "key",
                    models.SlugField(
                        help_text="A short name for files and the API, such as night_market.",
                        max_length=60,
                        primary_key=True,
                        serialize=False,
                        verbose_name="key",
                    ),
                ),
                ("name_vi", models.CharField(max_length=100, verbose_name="name in Vietnamese")),
                ("name_en", models.CharField(max_length=100, verbose_name="name in English")),
                (
                    "synonyms",
                    models.TextField(
                        blank=True,
                        help_text="One on each line, in any language.",
                        verbose_name="other words for it",
                    ),
                ),
                (
                    "group",
                    models.CharField(
                        choices=[
                            ("food", "Food"),
                            ("cafe", "Coffee and sweets"),
                            ("nightlife", "Bars and nightlife"),
                            ("stay", "Places to stay"),
                            ("sights", "Sights"),
                            ("culture", "Museums and arts"),
                            ("worship", "Places of worship"),
                            ("nature", "Parks and nature"),
                            ("shopping", "Shopping"),
                            ("leisure", "Sport and leisure"),
                            ("health", "Health"),
                            ("transport", "Transport"),
                            ("other", "Other"),
                        ],
                        default="other",
                        help_text="Picks the picture for places that have no photo.",
                        max_length=20,
                        verbose_name="group",
                    ),
                ),
                (
                    "priority",
                    models.SmallIntegerField(
                        default=50,
                        help_text="A place with several categories shows the one with the highest priority.",
                        verbose_name="priority",
                    ),
                ),
                ("staged", models.BooleanField(default=False, editable=False)),
            ],
            options={
                "verbose_name": "category",
                "verbose_name_plural": "categories",
                "ordering": ["key"],
            },
        ),
        migrations.CreateModel(
            name="Holiday",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "name",
                    models.CharField(help_text="Such as Tết.", max_length=100, verbose_name="name"),
                ),
                ("first_day", models.DateField(verbose_name="first day")),
                (
                    "last_day",
                    models.DateField(
                        blank=True,
                        help_text="Leave empty for a single day.",
                        null=True,
                        verbose_name="last day",
                    ),
                ),
                (
                    "every_year",
                    models.BooleanField(
                        default=False,
                        help_text="Not for Tết, which moves with the moon: add each year's dates.",
                        verbose_name="same dates every year",
                    ),
                ),
            ],
            options={
                "verbose_name": "holiday",
                "verbose_name_plural": "holidays",
                "ordering": ["-first_day"],
            },
        ),
        migrations.CreateModel(
            name="SearchMiss",
            fields=[
                (
                    "key",
                    models.CharField(
                        editable=False, max_length=32, primary_key=True, serialize=False
                    ),
                ),
                ("text", models.CharField(max_length=200, verbose_name="search")),
                ("count", models.PositiveIntegerField(default=0, verbose_name="times")),
                ("last_at", models.DateTimeField(db_index=True, verbose_name="last searched")),
            ],
            options={
                "verbose_name": "search that found nothing",
                "verbose_name_plural": "searches that found nothing",
            },
        ),
        migrations.CreateModel(
            name="SearchState",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("stamp", models.CharField(max_length=16)),
                ("entry_format", models.PositiveSmallIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="ImportJob",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("file_name", models.CharField(max_length=255)),
                ("language", models.CharField(max_length=10)),
                ("options", models.JSONField(default=dict)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("checking", "Being checked"),
                            ("checked", "Waiting to be confirmed"),
                            ("importing", "Being imported"),
                            ("imported", "Imported"),
                            ("failed", "Not imported"),
                        ],
                        default="checking",
                        max_length=10,
                    ),
                ),
                ("step", models.CharField(blank=True, max_length=100)),
                ("percent", models.PositiveSmallIntegerField(null=True)),
                ("result", models.JSONField(default=dict)),
                ("updated_at", models.DateTimeField(auto_now=True)),
                (
                    "uploaded_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Place",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=places.ids.new_place_id,
                        editable=False,
                        max_length=16,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                (
                    "name",
                    models.CharField(
                        help_text="As it is written on the sign.",
                        max_length=255,
                        verbose_name="name",
                    ),
                ),
                (
                    "names",
                    models.JSONField(
                        blank=True, default=dict, verbose_name="names in other languages"
                    ),
                ),
                (
                    "other_names",
                    models.TextField(
                        blank=True,
                        help_text="Nicknames and former names, one on each line. Search finds them too.",
                        verbose_name="also known as",
                    ),
                ),
                (
                    "address",
                    models.CharField(
                        blank=True,
                        help_text="House number, street and ward.",
                        max_length=500,
                        verbose_name="address",
                    ),
                ),
                ("district", models.CharField(blank=True, max_length=100, verbose_name="district")),
                ("city", models.CharField(blank=True, max_length=100, verbose_name="city")),
                (
                    "latitude",
                    models.FloatField(
                        blank=True,
                        help_text="The first number a map gives, such as 21.0288.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(-90),
                            django.core.validators.MaxValueValidator(90),
                        ],
                        verbose_name="latitude",
                    ),
                ),
                (
                    "longitude",
                    models.FloatField(
                        blank=True,
                        help_text="The second number, such as 105.8525.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(-180),
                            django.core.validators.MaxValueValidator(180),
                        ],
                        verbose_name="longitude",
                    ),
                ),
                (
                    "phone",
                    models.CharField(
                        blank=True,
                        help_text="Put ; between numbers. The call button dials the first.",
                        max_length=100,
                        verbose_name="phone",
                    ),
                ),
                (
                    "website",
                    models.URLField(
                        blank=True,
                        max_length=1000,
                        validators=[django.core.validators.URLValidator(["http", "https"])],
                        verbose_name="website",
                    ),
                ),
                ("photo", models.FileField(blank=True, editable=False, upload_to="")),
                (
                    "photo_url",
                    models.CharField(
                        blank=True,
                        help_text="A picture on another site, shown when none is uploaded.",
                        max_length=1000,
                        validators=[places.validators.validate_image_url],
                        verbose_name="photo address",
                    ),
                ),
                (
                    "rating",
                    models.FloatField(
                        blank=True,
                        help_text="Out of 5.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(5),
                        ],
                        verbose_name="rating",
                    ),
                ),
                (
                    "rating_count",
                    models.PositiveIntegerField(
                        blank=True, null=True, verbose_name="number of ratings"
                    ),
                ),
                (
                    "price_level",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        choices=[
                            (1, "$ Cheap"),
                            (2, "$$ Moderate"),
                            (3, "$$$ Expensive"),
                            (4, "$$$$ Very expensive"),
                        ],
                        null=True,
                        verbose_name="price level",
                    ),
                ),
                (
                    "opening_hours",
                    models.CharField(
                        blank=True,
                        help_text="As you would write them on the door: “7h-22h”, “T2-T6 8h-17h, T7 8h-12h, nghỉ lễ” or “Mon-Fri 9am-5pm”. OpenStreetMap's syntax works too.",
                        max_length=1000,
                        verbose_name="opening hours",
                    ),
                ),
                (
                    "time_zone",
                    models.CharField(
                        blank=True,
                        help_text="Leave empty to take it from the coordinates.",
                        max_length=60,
                        validators=[places.validators.validate_time_zone],
                        verbose_name="time zone",
                    ),
                ),
                (
                    "description",
                    models.TextField(
                        blank=True,
                        help_text="Markdown works: **bold**, lists that start with -, and web addresses.",
                        verbose_name="description",
                    ),
                ),
                (
                    "attributes",
                    models.JSONField(blank=True, default=dict, verbose_name="attributes"),
                ),
                ("source", models.CharField(blank=True, max_length=1000, verbose_name="source")),
                (
                    "source_id",
                    models.CharField(blank=True, max_length=200, verbose_name="id in the source"),
                ),
                ("edited_fields", models.JSONField(blank=True, default=dict, editable=False)),
                (
                    "attribution",
                    models.CharField(
                        blank=True,
                        help_text="Credit for the data, shown to visitors.",
                        max_length=500,
                        verbose_name="attribution",
                    ),
                ),
                (
                    "is_sample",
                    models.BooleanField(
                        default=False,
                        help_text="An invented business, marked so for visitors.",
                        verbose_name="sample",
                    ),
                ),
                (
                    "published",
                    models.BooleanField(
                        default=True,
                        help_text="Visitors see published places only.",
                        verbose_name="published",
                    ),
                ),
                ("staged", models.BooleanField(default=False, editable=False)),
                ("needs_indexing", models.BooleanField(default=False, editable=False)),
                (
                    "categories",
                    models.ManyToManyField(
                        blank=True,
                        related_name="places",
                        to="places.category",
                        verbose_name="categories",
                    ),
                ),
            ],
            options={
                "verbose_name": "place",
                "verbose_name_plural": "places",
            },
        ),
        migrations.CreateModel(
            name="Photo",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "image",
                    models.FileField(editable=False, upload_to="places/", verbose_name="picture"),
                ),
                ("thumbnail", models.FileField(editable=False, upload_to="places/thumbnails/")),
                (
                    "caption",
                    models.CharField(
                        blank=True,
                        help_text="What it shows, or who took it.",
                        max_length=200,
                        verbose_name="caption",
                    ),
                ),
                (
                    "position",
                    models.PositiveSmallIntegerField(
                        default=1,
                        help_text="The lowest comes first, and is shown on cards.",
                        verbose_name="order",
                    ),
                ),
                (
                    "place",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="photos",
                        to="places.place",
                    ),
                ),
            ],
            options={
                "verbose_name": "photo",
                "verbose_name_plural": "photos",
                "ordering": ["position", "id"],
            },
        ),
        migrations.CreateModel(
            name="SearchEntry",
            fields=[
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                ("terms", models.TextField()),
                ("wording", models.TextField()),
                (
                    "place",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="places.place",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="place",
            index=models.Index(fields=["name", "id"], name="place_by_name"),
        ),
        migrations.AddIndex(
            model_name="place",
            index=models.Index(fields=["city"], name="place_by_city"),
        ),
        migrations.AddIndex(
            model_name="place",
            index=models.Index(
                condition=models.Q(("price_level__isnull", False)),
                fields=["published"],
                name="place_priced",
            ),
        ),
        migrations.AddIndex(
            model_name="place",
            index=models.Index(
                condition=models.Q(("rating__isnull", False)),
                fields=["published"],
                name="place_rated",
            ),
        ),
        migrations.AddConstraint(
            model_name="place",
            constraint=models.UniqueConstraint(
                condition=models.Q(("source", "openstreetmap")),
                fields=("source_id",),
                name="place_once_per_osm_id",
            ),
        ),
        migrations.AddConstraint(
            model_name="place",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("latitude", None), ("longitude", None)),
                    models.Q(("latitude__isnull", False), ("longitude__isnull", False)),
                    _connector="OR",
                ),
                name="place_has_both_coordinates",
                violation_error_message="Enter both latitude and longitude, or neither.",
            ),
        ),
        migrations.AddConstraint(
            model_name="place",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("latitude__range", (-90, 90)), ("longitude__range", (-180, 180))
                ),
                name="place_is_on_earth",
            ),
        ),
        migrations.AddConstraint(
            model_name="place",
            constraint=models.CheckConstraint(
                condition=models.Q(("rating__range", (0, 5))), name="place_rating_0_to_5"
            ),
        ),
        migrations.AddConstraint(
            model_name="place",
            constraint=models.CheckConstraint(
                condition=models.Q(("price_level__range", (1, 4))), name="place_price_1_to_4"
            ),
        ),
    ]
